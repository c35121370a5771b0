"""Gaussian classifiers on two features: samples to try them on, their accuracy, and their geometry."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeslab.arrays import Floats
from bayeslab.classifiers.gaussian import GaussianClassifier
from bayeslab.classifiers.labels import number_classes

FOLDS = 5
FRESH_POINTS = 2000


class Labelled(NamedTuple):
    """Points on the plane, a row each, and their classes."""

    points: Floats
    classes: NDArray[Any]

    def where(self, chosen: NDArray[np.bool_]) -> "Labelled":
        return Labelled(self.points.compress(chosen, axis=0), self.classes[chosen])


@dataclass(frozen=True, eq=False)
class Sample:
    """Two named features and the ``known`` points. Each trial has points to learn from, and to test on."""

    features: tuple[str, str]
    known: Labelled
    trials: list[tuple[Labelled, Labelled]]

    @cached_property
    def by_class(self) -> dict[Any, Floats]:
        """The known points of each class, in the order of the classes' names."""
        points, classes = self.known
        return {label: points[classes == label] for label in sorted(set(classes.tolist()))}

    def fit(self, covariance: str, training: Labelled) -> GaussianClassifier:
        columns = dict(zip(self.features, training.points.T, strict=True))
        return GaussianClassifier(covariance).fit(columns, training.classes)

    def held_out_accuracy(self, model: GaussianClassifier) -> float:
        """The share of all the test points classified correctly, refitting a model of the known points."""
        scores = [
            (model if training is self.known else self.fit(model.covariance, training)).score(*test)
            for training, test in self.trials
        ]
        return float(np.average(scores, weights=[len(test.classes) for _, test in self.trials]))


def clouds(means: Floats, covariances: Floats, n: int, seed: int) -> Sample:
    """n points from each of two normals, to be tested on fresh points from the same two."""

    def draw(size: int, stream: int) -> Labelled:
        points = means[:, :, None] + np.linalg.cholesky(covariances) @ _noise(size, seed, stream)
        return Labelled(points.transpose(2, 0, 1).reshape(-1, 2), np.tile(["ω₁", "ω₂"], size))

    known = draw(n, stream=0)
    return Sample(("x₁", "x₂"), known, [(known, draw(FRESH_POINTS // 2, stream=1))])


@lru_cache(maxsize=2)
def _noise(size: int, seed: int, stream: int) -> Floats:
    """By class, feature and point. It does not depend on the normals, so the points glide as those change."""
    return np.random.default_rng([seed, stream]).standard_normal((size, 2, 2)).transpose(1, 2, 0)


def cross_validated(features: tuple[str, str], known: Labelled) -> Sample:
    """Deal the rows into folds, class by class like cards, and hold out each fold in turn."""
    rows = len(known.classes)
    fold = np.empty(rows, dtype=int)
    if rows:
        fold[np.argsort(number_classes(known.classes, rows)[1], kind="stable")] = np.arange(rows) % FOLDS
    trials = [(known.where(fold != k), known.where(fold == k)) for k in range(min(FOLDS, rows))]
    return Sample(features, known, trials)


def shape_parameters(covariance: str, classes: int) -> int:
    """How many variances and covariances an assumption has to estimate, with two features."""
    return {"spherical": 1, "shared": 3, "diagonal": 2 * classes, "full": 3 * classes}[covariance]


def ellipse(mean: Floats, covariance: Floats, distance: float) -> Floats:
    """Points around the curve at one Mahalanobis distance from the mean, a row each."""
    sds = np.sqrt(np.diag(covariance))
    # Two cosines out of step by an angle have the cosine of that angle as their correlation.
    lag = np.arccos(covariance[0, 1] / sds.prod()) if sds.all() else 0.0
    angles = np.linspace(0, 2 * np.pi, 61)[:, None]
    return np.asarray(mean + distance * sds * np.cos(angles - [0, lag]))


def leads(model: GaussianClassifier, x: Floats, y: Floats) -> Floats:
    """For each class, a grid of its discriminant less its best rival's: positive in that class's region."""
    grid = np.stack(np.meshgrid(x, y), axis=-1)
    scores = model._log_products(grid.reshape(-1, 2)).T.reshape(-1, len(y), len(x))
    return np.array([own - np.delete(scores, k, axis=0).max(axis=0) for k, own in enumerate(scores)])
