"""The picture of the lab `information`: all the cases as one box, with three cuts to drag."""

import math

import livelab as ll
from bayeslab.information.pair import Entropies
from livelab import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, percent

LEFT, TOP, WIDTH, HEIGHT = 18, 16, 304, 164
RIGHT, BOTTOM = LEFT + WIDTH, TOP + HEIGHT


def mosaic(state: ll.State, nats: Entropies) -> ll.Picture:
    """Each cell's area is its probability."""
    picture = ll.Picture(
        f"Y is yes in {percent(state.y_given_x)} of the column where X is yes, and in "
        f"{percent(state.y_given_not_x)} of the other. The more these two cuts differ, the more Y tells.",
        height=256,
    )
    divide = LEFT + WIDTH * state.p_x
    picture.handle(divide, BOTTOM, along="p_x", path=([0, 1], [LEFT, RIGHT], BOTTOM))
    column(picture, LEFT, divide, state.y_given_x, "y_given_x", BLUE)
    column(picture, divide, RIGHT, state.y_given_not_x, "y_given_not_x", ORANGE)
    picture.box(LEFT, TOP, WIDTH, HEIGHT, stroke=GREY, thickness=1)
    picture.path(f"M{divide:.1f} {TOP} V{BOTTOM}", stroke=INK, thickness=2)
    picture.text(LEFT, BOTTOM + 24, f"X = yes: {percent(state.p_x)}", BLUE, anchor="start", bold=True)
    picture.text(RIGHT, BOTTOM + 24, f"X = no: {percent(1 - state.p_x)}", ORANGE, anchor="end", bold=True)

    # The whole track is one bit.
    told, left = (WIDTH * part / math.log(2) for part in (nats.shared, max(nats.x_given_y, 0)))
    picture.box(LEFT, 222, WIDTH, 14, GREY, opacity=0.15)
    picture.box(LEFT, 222, left, 14, PURPLE, PURPLE, opacity=0.2, thickness=1)
    picture.box(LEFT + left, 222, told, 14, GREEN)
    picture.box(LEFT, 243, 10, 10, PURPLE, PURPLE, opacity=0.2, thickness=1).box(160, 243, 10, 10, GREEN)
    picture.text(LEFT + 15, 252, "uncertainty left", PURPLE, size=12, anchor="start")
    return picture.text(175, 252, "removed by seeing Y", GREEN, size=12, anchor="start")


def column(
    picture: ll.Picture, left: float, right: float, yes: float, slider: str, colour: ll.Colour
) -> None:
    cut, middle = BOTTOM - HEIGHT * yes, (left + right) / 2
    for answer, top, bottom, opacity in (("no", TOP, cut, 0.08), ("yes", cut, BOTTOM, 0.42)):
        picture.box(left, top, right - left, bottom - top, colour, opacity=opacity)
        if right - left > 115 and bottom - top > 15:
            outer = LEFT + 25 if left == LEFT else RIGHT - 25  # clear of the handles
            picture.text(outer, (top + bottom) / 2 + 4, f"Y = {answer}", size=12)
        elif right - left > 55 and bottom - top > 45:
            picture.text(middle, (top + bottom) / 2 + 4, f"Y = {answer}", size=12)
    picture.path(f"M{left:.1f} {cut:.1f} H{right:.1f}", stroke=colour, thickness=2.5)
    picture.handle(middle, cut, along=slider, path=([0, 1], middle, [BOTTOM, TOP]), colour=colour)
