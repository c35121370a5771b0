"""The densities of the lab `gaussian_evidence`: a row for each node, on the scale of its own prior."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

import livelab as ll
from bayeslab.networks.gaussian import Normal
from livelab import BLUE, GREY, INK, PAPER, RULE, number

REACH = 4  # of each row, in prior standard deviations
MIDDLE, UNIT = 164, 25  # where a prior's mean is drawn, and the length of its standard deviation
STEPS = np.linspace(-3.5, 3.5, 29)


def spread(normal: Normal) -> str:
    """The mean ± the standard deviation. Rounding keeps a mean of 0 from showing as 10⁻¹⁶."""
    mean = number(round(normal.mean, 9))
    return f"{mean} ± {number(math.sqrt(normal.variance))}" if normal.variance else mean


def densities(
    target: str,
    before: Mapping[str, Normal],
    after: Mapping[str, Normal],
    clicks: Mapping[str, Mapping[str, Any]],
) -> ll.Picture:
    pitch = min(56, 203 // len(before))
    bottom = 16 + pitch * len(before)
    picture = ll.Picture(
        f"Each node's density before and after the evidence. {target} goes from {spread(before[target])} to "
        f"{spread(after[target])}. No density is wider than before, and an observed node is a spike.",
        height=bottom + 20,
    )
    picture.text(2, 11, "click to observe", GREY, size=11, anchor="start")
    picture.path("M126 7 h16", stroke=GREY, thickness=1, dashed=True)
    picture.text(146, 11, "before", GREY, size=11, anchor="start")
    picture.box(190, 3, 14, 8, BLUE, BLUE, opacity=0.25, thickness=1)
    picture.text(208, 11, "after", BLUE, size=11, anchor="start")
    picture.text(338, 11, "mean ± sd", GREY, size=11, anchor="end")
    for z, label in {-3: "−3 sd", 0: "prior mean", 3: "+3 sd"}.items():
        picture.path(f"M{MIDDLE + UNIT * z} 18 V{bottom + 3}", stroke=RULE, thickness=1)
        picture.text(MIDDLE + UNIT * z, bottom + 15, label, GREY, size=11)
    for row, node in enumerate(before, start=1):
        base = 16 + pitch * row
        with picture.at(30, base - 12, click=(node, clicks[node])):
            _name(picture, node, watched=node == target, observed=not after[node].variance)
        _row(picture, node, base, pitch - 5, before[node], after[node], watched=node == target)
    return picture


def _name(picture: ll.Picture, node: str, watched: bool, observed: bool) -> None:
    if watched:
        picture.text(0, 4.5, node, BLUE, size=13, bold=True)
    else:
        picture.box(-28, -12.5, 56, 25, INK if observed else PAPER, INK, thickness=1, radius=12.5)
        picture.text(0, 4.5, node, PAPER if observed else INK, size=12)


def _row(
    picture: ll.Picture, node: str, base: int, height: int, before: Normal, after: Normal, watched: bool
) -> None:
    sd = math.sqrt(before.variance)
    centre, width = (after.mean - before.mean) / sd, math.sqrt(after.variance) / sd
    x = MIDDLE + UNIT * centre
    picture.path(f"M{MIDDLE - UNIT * REACH} {base} h{2 * UNIT * REACH}", stroke=GREY, thickness=0.6)
    picture.path(_curve(0, 1, base, height), stroke=GREY, thickness=1, dashed=True)
    if width:
        picture.path(_curve(centre, width, base, height), BLUE, BLUE, opacity=0.45 if watched else 0.18)
    else:
        picture.path(f"M{x:.1f} {base} v{-height}", stroke=INK, thickness=3)
        ends, y = np.array([-REACH, REACH]), base - height / 2
        picture.handle(x, y, along=node, path=(before.mean + sd * ends, MIDDLE + UNIT * ends, y))
    if abs(centre) > REACH:
        way = 1 if centre > 0 else -1
        picture.path(f"M{MIDDLE + way * UNIT * REACH} {base - 12} l{-9 * way} -5 v10 z", BLUE)
    picture.text(338, base - 8, spread(after), BLUE if width else INK, size=11, anchor="end", bold=watched)


@lru_cache(maxsize=32)
def _curve(centre: float, width: float, base: int, height: int) -> str:
    """The outline of a normal density of this height, cut off at the ends of the row."""
    z = np.clip(centre + width * STEPS, -REACH, REACH)
    xs, ys = (MIDDLE + UNIT * z).tolist(), base - height * np.exp(-(((z - centre) / width) ** 2) / 2)
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys.tolist(), strict=True))
    return f"M{xs[0]:.1f},{base} L{points} V{base}"
