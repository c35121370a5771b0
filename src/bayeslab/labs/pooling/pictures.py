"""The picture of the lab `pooling`: a league table, with a dot for each group that slides to its estimate."""

import math

import numpy as np

import livelab as ll
from bayeslab.arrays import Floats
from bayeslab.labs.pooling.counts import Groups
from livelab import BLUE, GREY, INK, ORANGE, PAPER, RULE, number

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 390, 84, 376, 42, 252
MOST_ROWS = 18
TICKS = [first * 10.0**power for power in range(-6, -1) for first in (1, 2, 5)] + [0.1, 0.2]


def league_picture(
    groups: Groups, shares: Floats, estimates: Floats, later: Floats | None, chosen: int, dragged: float
) -> ll.Picture:
    picture = ll.Picture(
        "A row for each group, best first. A ring marks its own share, and a dot marks its estimate.",
        WIDTH,
        274,
    )
    # The order and the scale come from the counts as given, so they hold still while one group is dragged.
    given = np.divide(groups.successes, np.maximum(groups.trials, 1))
    tick = next(tick for tick in TICKS if 5 * tick >= min(1.15 * given.max(), 1))

    def x(rate: float) -> float:
        return LEFT + (RIGHT - LEFT) * min(rate / (5 * tick), 1)

    for rate in tick * np.arange(6):
        picture.path(f"M{x(rate):.1f} {TOP - 4}V{BOTTOM + 2}", stroke=RULE, thickness=0.7)
        picture.text(x(rate), BOTTOM + 16, number(rate), GREY, size=11)
    # The rows keep their order, so this line shows whom the dragged group has passed.
    picture.path(f"M{x(dragged):.1f} {TOP - 4}V{BOTTOM + 2}", stroke=GREY, thickness=0.7, dashed=True)
    rows = shown_rows(given, chosen)
    pitch = (BOTTOM - TOP) / len(rows)
    radius = min(pitch * 0.42, 7)
    for place, group in enumerate(rows):
        y = TOP + (place + 0.5) * pitch
        with picture.at(0, y, click=(f"group {group}", {"group": group + 1})):
            picture.box(0, -pitch / 2, WIDTH, pitch, GREY, opacity=0.14 if group == chosen else 0)
            colour = INK if group == chosen else GREY
            picture.text(
                LEFT - 10, 3.5, ll.shortened(groups.names[group], 13), colour, size=10.5, anchor="end"
            )
        if not math.isnan(shares[group]):
            picture.path(
                f"M{x(shares[group]):.1f} {y:.1f}H{x(estimates[group]):.1f}", stroke=GREY, thickness=1
            )
            picture.circle(x(shares[group]), y, radius, PAPER, GREY, thickness=1.2)
        if not math.isnan(estimates[group]):
            with picture.at(x(estimates[group]), y, glide=True):
                picture.circle(0, 0, 0.65 * radius, BLUE)  # small enough to show inside its ring
        if later is not None:
            cross(picture, x(later[group]), y)
        if group == chosen:
            path = [0, 5 * tick], [LEFT, RIGHT], y
            picture.handle(x(dragged), y, along="group_share", path=path, colour=GREY)
    draw_key(picture, later is not None)
    if len(rows) < len(given):
        picture.text(LEFT, 32, f"The top and bottom of {len(given)} groups", GREY, size=11, anchor="start")
    return picture


def shown_rows(shares: Floats, chosen: int) -> list[int]:
    """The groups by rank: all of them, or the two ends of the league and the chosen one."""
    ranked = np.argsort(-shares, kind="stable").tolist()
    ends = {chosen, *ranked[: MOST_ROWS // 2], *ranked[-MOST_ROWS // 2 :]}
    return [group for group in ranked if group in ends]


def cross(picture: ll.Picture, x: float, y: float) -> None:
    picture.path(f"M{x - 3:.1f} {y - 3:.1f}l6 6m0 -6l-6 6", stroke=ORANGE, thickness=1.8)


def draw_key(picture: ll.Picture, has_later: bool) -> None:
    picture.circle(LEFT + 4, 12, 4.2, PAPER, GREY).text(LEFT + 13, 16, "own share", size=12, anchor="start")
    picture.circle(LEFT + 92, 12, 3, BLUE).text(LEFT + 101, 16, "estimate", size=12, anchor="start")
    if has_later:
        cross(picture, LEFT + 174, 12)
        picture.text(LEFT + 183, 16, "rest of the season", size=12, anchor="start")
