"""The figure of the lab `gaussian_plane`."""

import math

import numpy as np

import livelab as ll
from bayeslab.arrays import Floats
from bayeslab.classifiers.gaussian import GaussianClassifier
from bayeslab.classifiers.plane import Sample, ellipse, leads
from bayeslab.labs.gaussian_plane.outlines import outline
from bayeslab.labs.shared.wording import axis_title
from livelab import CLASS_COLOURS, INK, ORANGE, percent

SYMBOLS = [
    shape + fill
    for fill in ("", "-open")
    for shape in ("circle", "square", "triangle-up", "diamond", "x", "star")
]
MAX_DRAWN = 1000
# From one end of an axis (0) to the other (1), and two steps beyond, where outlines close out of sight.
GRID = np.arange(-2, 35) / 32


def plane_chart(
    sample: Sample, model: GaussianClassifier | None, pattern: str, frame: list[tuple[float, float]] | None
) -> ll.Chart:
    """The points, under the model's regions and ellipses. A ``frame`` fixes both axes, to one scale."""
    points = sample.known.points
    limits = frame or [padded(column) for column in points.T]
    stride = math.ceil(len(points) / MAX_DRAWN) or 1
    chart = ll.Chart(
        f"The points of each class, by {sample.features[0]} and {sample.features[1]}. {pattern}",
        *(
            ll.Axis(axis_title(name), *ends, grid=False)
            for name, ends in zip(sample.features, limits, strict=True)
        ),
        height=400,
        square=frame is not None,
    )
    colours = (CLASS_COLOURS * 2)[: len(sample.by_class)]
    if model:
        x, y = (low + (high - low) * GRID for low, high in limits)
        for lead, colour in zip(leads(model, x, y), colours, strict=True):
            shade_positive(chart, x, y, lead, colour)
    for (label, own), colour, symbol in zip(sample.by_class.items(), colours, SYMBOLS, strict=False):
        # Thin each class by itself, and a rare one less, so that none disappears.
        drawn = own[:: min(stride, math.ceil(len(own) / 20))]
        name = label if len(drawn) == len(own) else f"{label} ({len(drawn):,} of {len(own):,} drawn)"
        chart.points(drawn[:, 0], drawn[:, 1], name, colour, symbol=symbol, size=6, opacity=0.65)
    if model:
        for mean, covariance, colour in zip(model.means_, model.covariances_, colours, strict=True):
            ring = ellipse(mean, covariance, distance=2)
            chart.line(ring[:, 0], ring[:, 1], colour=colour, width=2)
        chart.points(model.means_[:, 0], model.means_[:, 1], "means", INK, symbol="cross", size=10)
    return chart


def shade_positive(chart: ll.Chart, x: Floats, y: Floats, z: Floats, colour: ll.Colour) -> None:
    loops = outline(x, y, z)
    fill = {"fill": "toself", "fillcolor": colour.css(0.1), "line": {"color": INK, "width": 1}}
    chart.trace(type="scatter", mode="lines", x=loops[:, 0], y=loops[:, 1], hoverinfo="skip", **fill)


def add_handles(
    chart: ll.Chart, distance: float, point: tuple[float, float], posterior: float | None
) -> None:
    """The second cloud's centre, and a test point, with the posterior of ω₁ there."""
    chart.handle(distance / 2, 0, along="distance", path=([0, 4], [0, 2], 0), colour=ORANGE)
    chart.points(*point, colour=INK, symbol="star", size=11)
    if posterior is not None:
        likelier = f"ω₁ {percent(posterior)}" if posterior >= 0.5 else f"ω₂ {percent(1 - posterior)}"
        chart.note(point[0], point[1] - 0.75, f"test point: {likelier}", anchor="top center")
    chart.handle(*point, across="point_x", up="point_y")


def padded(values: Floats) -> tuple[float, float]:
    low, high = (values.min(), values.max()) if len(values) else (0, 0)
    margin = 0.1 * (high - low) or 1
    return float(low - margin), float(high + margin)
