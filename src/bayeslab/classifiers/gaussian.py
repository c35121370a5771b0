"""Nearest mean, LDA, QDA and Gaussian naive Bayes: one classifier under four assumptions."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from bayeslab.arrays import Floats, as_matrix, columns_of, is_constant, require_squarable
from bayeslab.classifiers.base import Classifier
from bayeslab.classifiers.labels import number_classes
from bayeslab.classifiers.spread import Spread, spread_of

COVARIANCES = ("full", "shared", "diagonal", "spherical")


class GaussianClassifier(Classifier):
    """The Bayes classifier for classes that are each a multivariate normal.

    `covariance` is the assumption made about their shapes:

    - `"full"`: each class has its own covariance matrix (quadratic discriminant analysis);
    - `"shared"`: all have the same one (linear discriminant analysis);
    - `"diagonal"`: each has its own variances and no correlations (Gaussian naive Bayes);
    - `"spherical"`: one variance serves every class and feature (the nearest mean, if priors are equal).

    `priors` are in the order of `classes_`, and need only be in proportion; by default they are the classes'
    shares of the rows. `fit` leaves its estimates in `priors_`, `means_` and `covariances_`. They are those
    of maximum likelihood, which divides by the number of rows. Nothing is added to a variance, so a
    feature's units change no posterior, except under `"spherical"`.

    A missing value (`None`, NaN, or a named column left out) is integrated out of a prediction. In `fit`,
    `"diagonal"` and `"spherical"` use every value present, while `"full"` and `"shared"` take means and
    covariances from the complete rows.

    A feature with the same value in every training row is ignored. Anything else that leaves a covariance
    without an inverse raises a `ValueError` that names the class or the feature: too few rows, a feature
    that does not vary within a class, or one that is a linear combination of others. So do values too large
    or too small to square (beyond 10¹⁴⁰ or 10⁻¹⁴⁰), and more than 1,000 classes.

    >>> model = GaussianClassifier("shared").fit({"grams": [4, 6, 8, 10]}, ["A", "A", "B", "B"])
    >>> model.predict_proba({"grams": [7, 8]}).round(3).tolist()
    [[0.5, 0.5], [0.018, 0.982]]
    """

    def __init__(self, covariance: str = "full", priors: ArrayLike | None = None) -> None:
        self.covariance = covariance
        self.priors = priors

    def fit(self, X: Any, y: Any) -> Self:
        """Estimate each class's prior, mean and covariance from the table `X` and its classes `y`."""
        if self.covariance not in COVARIANCES:
            raise ValueError(f"covariance must be one of {COVARIANCES}, not {self.covariance!r}.")
        columns = columns_of(X)
        values = as_matrix(columns)
        classes, place = number_classes(y, len(values))
        priors = _checked_priors(np.bincount(place) if self.priors is None else self.priors, len(classes))

        varies = ~is_constant(values)
        names = [name for name, kept in zip(columns, varies, strict=True) if kept]
        used = values[:, varies]
        if self.covariance in ("full", "shared"):
            place = np.where(np.isnan(used).any(axis=1), -1, place)
        # Transposed twice, so that each sample is still stored column by column.
        samples = {label: used.T.compress(place == i, axis=1).T for i, label in enumerate(classes.tolist())}
        require_squarable(names, used)
        _require_enough(self.covariance, samples, names)
        spreads = _estimate_spreads(self.covariance, samples, names)

        self.priors_ = priors
        self.means_ = np.tile(np.fmax.reduce(values), (len(classes), 1))  # an ignored feature's one value
        self.means_[:, varies] = [np.nanmean(rows, axis=0) for rows in samples.values()]
        self.classes_, self._spreads, self._varies = classes, spreads, varies
        self._remember(list(columns))
        return self

    @property
    def covariances_(self) -> Floats:
        """A covariance matrix for each class, with zeros for any feature that was ignored."""
        matrices = np.zeros((len(self.classes_), len(self._features), len(self._features)))
        for matrix, spread in zip(matrices, self._spreads, strict=True):
            matrix[np.ix_(self._varies, self._varies)] = spread.covariance()
        return matrices

    def _log_products(self, X: Any) -> Floats:
        given = self._known_columns(X)
        absent = np.full(len(next(iter(given.values()))), np.nan)
        values = as_matrix({name: given.get(name, absent) for name in self._features})
        with np.errstate(divide="ignore", over="ignore", invalid="ignore"):  # far enough out, a density is 0
            log_likelihoods = [
                spread.log_density((values - mean)[:, self._varies])
                for mean, spread in zip(self.means_, self._spreads, strict=True)
            ]
            return np.asarray(np.log(self.priors_) + np.transpose(log_likelihoods))


def _estimate_spreads(covariance: str, samples: dict[Any, Floats], names: list[Any]) -> list[Spread]:
    """Each class's spread, from its own residuals or from those of all the classes pooled."""
    if not names:
        return [Spread(np.empty(0))] * len(samples)
    residuals = {label: _centred(rows) for label, rows in samples.items()}
    if covariance in ("full", "diagonal"):
        correlated = covariance == "full"
        return [spread_of(rows, names, f"class {label!r}", correlated) for label, rows in residuals.items()]
    pooled = np.vstack(list(residuals.values()))
    if covariance == "shared":
        return [spread_of(pooled, names, "each class", correlated=True)] * len(samples)
    sd = math.sqrt(np.nanmean(pooled**2))
    if sd == 0:
        raise ValueError("No feature varies within any class, so there is no variance to estimate.")
    return [Spread(np.full(len(names), sd))] * len(samples)


def _centred(rows: Floats) -> Floats:
    # A constant column must come out as exact zeros, not as the rounding error of its mean.
    return np.asarray((rows - np.nanmean(rows, axis=0)) * ~is_constant(rows))


def _require_enough(covariance: str, samples: dict[Any, Floats], names: list[Any]) -> None:
    for label, rows in samples.items():
        if len(rows) == 0:
            raise ValueError(f"Class {label!r} has no row without a missing value.")
        if (empty := np.isnan(rows).all(axis=0)).any():
            raise ValueError(f"Class {label!r} has no value of feature {names[empty.argmax()]!r}.")
        if names and covariance in ("full", "diagonal"):
            needed = len(names) + 1 if covariance == "full" else 2
            _require_rows(f"Class {label!r}", len(rows), needed, covariance)
    if covariance == "shared":
        _require_rows("The table", sum(map(len, samples.values())), len(names) + len(samples), covariance)


def _require_rows(who: str, rows: int, needed: int, covariance: str) -> None:
    if rows < needed:
        raise ValueError(
            f"{who} has too few usable rows for a {covariance} covariance: {rows}, where {needed} are "
            "needed. Add rows, or assume a simpler covariance."
        )


def _checked_priors(priors: ArrayLike, classes: int) -> Floats:
    weights = np.asarray(priors, dtype=float)
    if weights.shape != (classes,) or not (np.all(weights >= 0) and 0 < weights.sum() < math.inf):
        raise ValueError(f"priors must be {classes} numbers, one a class, none negative and not all zero.")
    return np.asarray(weights / weights.sum())
