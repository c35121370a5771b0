"""Four assumptions about covariance, and the regions that each draws on the plane of two features.

With `data`, a table, `x` and `y` name any two numeric columns and `target` a column of 2 to 12 classes.
Priors are the classes' shares of the rows. Every row is used, although the figure draws about 1,000 at most.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import livelab as ll
from bayeslab import datasets
from bayeslab.classifiers.gaussian import GaussianClassifier
from bayeslab.classifiers.plane import (
    FOLDS,
    FRESH_POINTS,
    Labelled,
    Sample,
    clouds,
    cross_validated,
    shape_parameters,
)
from bayeslab.labs.gaussian_plane.charts import add_handles, plane_chart
from bayeslab.readers.labelled import as_labels, present, usable_columns
from livelab import BLUE, ORANGE, count, percent

QUESTION = "What does each assumption about covariance do to the boundary?"
PRESETS = {
    "parallel": ll.Preset("Parallel clouds", {"covariance": "spherical"}),
    "crossed": ll.Preset("Crossed clouds", {"covariance": "shared", "correlation2": -0.8, "distance": 1}),
    "nested": ll.Preset(
        "One inside the other", {"correlation1": 0, "correlation2": 0, "distance": 0, "spread2": 0.4}
    ),
    "few": ll.Preset("Five points each", {"n": 5}),
    "iris": ll.Preset("Iris petals", {"example": "iris"}),
}
ASSUMPTIONS = {
    "spherical": "spherical (nearest mean)",
    "shared": "shared (LDA)",
    "diagonal": "diagonal (naive Bayes)",
    "full": "full (QDA)",
}
GEOMETRY = {
    "spherical": "Every class gets the same circle, so boundaries are straight and ignore tilt.",
    "shared": "Every class gets the same ellipse, so boundaries are straight but allow for its tilt.",
    "diagonal": "Each class gets its own ellipse, which cannot tilt; boundaries may curve.",
    "full": "Each class gets its own ellipse, free to tilt; boundaries may curve.",
}
CLOUD_CONTROLS = ("distance", "correlation1", "correlation2", "spread2", "n", "seed")
CLOUD_LIMITS = [(-5.5, 5.5), (-4.0, 4.0)]


class Trial(NamedTuple):
    """How one assumption did. What could not be found is None, and ``problem`` says why."""

    model: GaussianClassifier | None = None
    accuracy: float | None = None
    held_out: float | None = None
    problem: str = ""

    def percentages(self) -> list[str | None]:
        return [None if share is None else percent(share) for share in (self.accuracy, self.held_out)]


def controls(state: ll.State) -> Iterator[ll.Control]:
    yield ll.table_upload("Your own table: two numeric columns and a class", usable_columns)
    if state.data is None:
        yield ll.Choice("example", "Data", "clouds", {"clouds": "two clouds", "iris": "iris"}, advanced=True)
    yield ll.Choice("covariance", "Covariance assumed", "full", ASSUMPTIONS)
    if source := table_of(state):
        _, features, targets = source.content
        if state.data:
            yield ll.Choice("target", "Class", targets[-1], targets)
        features = [name for name in features if name != target_of(state)]
        yield ll.Choice("x", "Across", features[0] if state.data else "petal_length", features)
        others = [name for name in features if name != state.x]
        yield ll.Choice("y", "Up", others[0 if state.data else -1], others)
    else:
        yield ll.Slider("distance", "Gap between means", 2, 0, 4, 0.1, advanced=True)
        yield ll.Slider("correlation1", "Correlation in ω₁", 0.8, -0.95, 0.95, 0.05, colour=BLUE)
        yield ll.Slider("correlation2", "Correlation in ω₂", 0.8, -0.95, 0.95, 0.05, colour=ORANGE)
        yield ll.Slider("spread2", "Spread of ω₂ (sd)", 1, 0.3, 2, 0.05, colour=ORANGE)
        yield ll.Slider("n", "Points in each class", 100, 3, 300, 1, advanced=True)
        yield ll.Slider("point_x", "Test point, x₁", -1, -4.5, 4.5, 0.05, advanced=True)
        yield ll.Slider("point_y", "Test point, x₂", -2, -3, 3.5, 0.05, advanced=True)
        yield ll.seed_control(advanced=True)


def view(state: ll.State) -> ll.View:
    if source := table_of(state):
        sample, left_out = rows_of(source, state.x, state.y, target_of(state))
        test = f"of the points in {FOLDS}-fold cross-validation"
    else:
        sample, left_out = two_clouds(*(state[name] for name in CLOUD_CONTROLS)), 0
        test = f"of {FRESH_POINTS:,} unseen points"
    chosen = try_assumption(sample, state.covariance)
    classes = len(sample.by_class)
    sentence = chosen.problem
    if chosen.accuracy is not None:
        result = (
            chosen.problem
            if chosen.held_out is None
            else f"It is right on {percent(chosen.held_out)} {test}."
        )
        sentence = f"{GEOMETRY[state.covariance]} {result}"
    if left_out:
        sentence += f" Left out for a missing value: {count(left_out, 'row')}."
    pattern = GEOMETRY[state.covariance] if chosen.model else "No rule could be fitted."
    chart = plane_chart(sample, chosen.model, pattern, None if source else CLOUD_LIMITS)
    values = [
        ll.Value("accuracy", chosen.accuracy, "Training accuracy", written=percent),
        ll.Value("held_out_accuracy", chosen.held_out, "Accuracy on unseen points", written=percent),
    ]
    if not source:
        point = state.point_x, state.point_y
        posterior = float(chosen.model.predict_proba([point])[0, 0]) if chosen.model else None
        values.append(ll.Value("posterior", posterior, "P(ω₁ | test point)", BLUE, written=percent))
        add_handles(chart, state.distance, point, posterior)
    return ll.View(
        values=values,
        sentence=sentence,
        figures=[chart],
        tables=[
            ll.Table(
                ["Covariance", "Its parameters", "Training", "Unseen"],
                lambda: [
                    [label, str(shape_parameters(name, classes)), *try_assumption(sample, name).percentages()]
                    for name, label in ASSUMPTIONS.items()
                ],
                "Accuracy under each assumption",
                marked=[(list(ASSUMPTIONS).index(state.covariance), 0)],
            )
        ],
    )


def table_of(state: ll.State) -> ll.Loaded | None:
    return state.data or (iris() if state.example == "iris" else None)


def target_of(state: ll.State) -> str:
    return str(state.target) if state.data else "species"


@lru_cache(maxsize=1)
def iris() -> ll.Loaded:
    return ll.Loaded(usable_columns(datasets.iris()), "")


@lru_cache(maxsize=2)
def rows_of(source: ll.Loaded, x: str, y: str, target: str) -> tuple[Sample, int]:
    """The rows that have all three values, and how many do not."""
    table = source.content.table
    complete = present(table[x]) & present(table[y]) & present(table[target])
    rows = Labelled(np.column_stack([table[x], table[y]]), as_labels(table[target]))
    return cross_validated((x, y), rows.where(complete)), int(np.sum(~complete))


@lru_cache(maxsize=2)
def two_clouds(distance: float, r1: float, r2: float, spread2: float, n: int, seed: int) -> Sample:
    means = np.array([[-distance / 2, 0], [distance / 2, 0]])
    first, second = (np.array([[1, r], [r, 1]]) for r in (r1, r2))
    return clouds(means, np.array([first, spread2**2 * second]), n, seed)


@lru_cache(maxsize=2 * len(ASSUMPTIONS))
def try_assumption(sample: Sample, covariance: str) -> Trial:
    if len(sample.by_class) < 2:
        return Trial(problem="Fewer than two classes have both of these features.")
    try:
        model = sample.fit(covariance, sample.known)
    except ValueError as error:
        return Trial(problem=str(error))
    accuracy = model.score(*sample.known)
    with suppress(ValueError):
        return Trial(model, accuracy, sample.held_out_accuracy(model))
    return Trial(
        model, accuracy, None, "Once some are held out for a test, the rest are too few or too alike."
    )
