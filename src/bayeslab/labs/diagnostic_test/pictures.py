"""People sorted by a test: who ends among the positives, and the tree that takes them there."""

from collections.abc import Sequence

import numpy as np

import livelab as ll
from bayeslab.labs.shared.people import HEAD, IN_TROUSERS, person
from bayeslab.labs.shared.rail import draw_rail
from livelab import BLUE, GREY, INK, ORANGE, PAPER, RULE, number, percent

SHOWN, ROWS = 100, 4
LEFT, SPAN = 10, 320
BAR, BAR_TOP, BAR_DEPTH, ROOM_TOP = 150, 49, 15, 90
# A rail runs from 50% to 100%, and gives about as much room to each further 9 in 90%, 99% and 99.9%.
ACCURACIES = np.round(1.001 - np.geomspace(0.501, 0.001, 40), 6)
ALONG_RAIL, RAIL = np.linspace(8, BAR - 4, 40), 25
PLACES = [
    (LEFT + (column + 0.5) * SPAN * ROWS / SHOWN, ROOM_TOP + 23 + 20 * row)
    for column, row in (divmod(index, ROWS) for index in range(SHOWN))
]
PEOPLE = [person(x, y, HEAD, IN_TROUSERS) for x, y in PLACES]


def sorted_people(
    state: ll.State, counts: Sequence[int], ill_share: float, again: tuple[float, float] | None
) -> ll.Picture:
    """``again`` gives the shares of all positives who are positive once more: the ill, and the well."""
    found, missed, alarmed, cleared = counts
    picture = ll.Picture(
        f"The test sends {found:,} of {found + missed:,} ill people and {alarmed:,} of {alarmed + cleared:,} "
        f"well people to join the positives, of whom {percent(ill_share)} are ill.",
        height=214,
    )
    # Each bar has the correct results on its left, so it moves the same way as the handle above it.
    well_start, right = LEFT + SPAN - BAR, LEFT + SPAN
    ill_cut, well_cut = LEFT + BAR * state.sensitivity, well_start + BAR * state.specificity
    divide = LEFT + SPAN * ill_share
    _stream(picture, (LEFT, ill_cut), (LEFT, divide), ORANGE)
    _stream(picture, (well_cut, right), (divide, right), BLUE)
    picture.box(LEFT, BAR_TOP, BAR, BAR_DEPTH, RULE).box(LEFT, BAR_TOP, ill_cut - LEFT, BAR_DEPTH, ORANGE)
    picture.box(well_start, BAR_TOP, BAR, BAR_DEPTH, RULE).box(
        well_cut, BAR_TOP, right - well_cut, BAR_DEPTH, BLUE
    )
    picture.text(LEFT + 6, BAR_TOP + 11.5, "test +", PAPER, anchor="start", size=11, bold=True)
    picture.text(well_start + 6, BAR_TOP + 11.5, "test −", anchor="start", size=11)
    picture.text(LEFT, 193, f"{found:,} ill and positive", ORANGE, anchor="start", size=12, bold=True)
    picture.text(right, 193, f"{alarmed:,} well and positive", BLUE, anchor="end", size=12, bold=True)
    _positives(picture, ill_share, again)
    for slider, people, start, colour in (
        ("sensitivity", f"{found + missed:,} ill", LEFT, ORANGE),
        ("specificity", f"{alarmed + cleared:,} well", well_start, BLUE),
    ):
        picture.text(start, 11, people, colour, anchor="start", bold=True)
        picture.text(start + BAR, 11, slider, colour, anchor="end", size=12)
        path = (ACCURACIES, start + ALONG_RAIL, RAIL)
        draw_rail(picture, slider, state[slider], path, (0.5, 0.9, 0.99, 0.999), colour)
    return picture


def _stream(
    picture: ll.Picture, top: tuple[float, float], foot: tuple[float, float], colour: ll.Colour
) -> None:
    start, middle = BAR_TOP + BAR_DEPTH, (BAR_TOP + BAR_DEPTH + ROOM_TOP) / 2
    down = f"M{top[0]:.1f} {start}C{top[0]:.1f} {middle} {foot[0]:.1f} {middle} {foot[0]:.1f} {ROOM_TOP}"
    up = f"H{foot[1]:.1f}C{foot[1]:.1f} {middle} {top[1]:.1f} {middle} {top[1]:.1f} {start}z"
    picture.path(down + up, colour, opacity=0.25)


def _positives(picture: ll.Picture, ill_share: float, again: tuple[float, float] | None) -> None:
    """The ill are solid and the well are outlined. Those whom a second test clears fade away."""
    ill = round(SHOWN * ill_share)
    ill_left, well_left = (round(SHOWN * share) for share in again) if again else (ill, SHOWN - ill)
    ill_left, well_left = min(ill_left, ill), min(well_left, SHOWN - ill)
    picture.box(LEFT - 2, ROOM_TOP, SPAN + 4, 88, stroke=GREY, thickness=1, radius=4)
    # A path each, so that the browser paints again only those who have changed.
    for index, outline in enumerate(PEOPLE):
        if index < ill_left:
            picture.path(outline, ORANGE, ORANGE, thickness=0.8)
        elif ill <= index < ill + well_left:
            picture.path(outline, BLUE, BLUE, opacity=0.2, thickness=0.8)
        else:
            picture.path(outline, RULE)
    verb = "is" if ill == 1 else "are"
    outcome = (
        f"a retest keeps {ill_left} ill, {well_left} well" if again else f"about {ill} {verb} ill (solid)"
    )
    picture.text(170, 209, f"Of {SHOWN} who test positive, {outcome}.", size=12)


def tree(state: ll.State, counts: Sequence[int]) -> ll.Picture:
    found, missed, alarmed, cleared = counts
    picture = ll.Picture(
        f"A tree splits {sum(counts):,} people into {found + missed:,} ill, of whom {found:,} test positive, "
        f"and {alarmed + cleared:,} well, of whom {alarmed:,} test positive.",
        height=160,
    )
    picture.text(170, 14, f"{sum(counts):,} people", bold=True)
    for health, colour, x, share, positive, plus, minus, kinds in (
        ("ill", ORANGE, 85, state.prevalence, state.sensitivity, found, missed, ("true +", "false −")),
        (
            "well",
            BLUE,
            255,
            1 - state.prevalence,
            1 - state.specificity,
            alarmed,
            cleared,
            ("false +", "true −"),
        ),
    ):
        picture.path(f"M170 20L{x} 54M{x} 76l-42 44", stroke=colour, thickness=2)
        picture.path(f"M{x} 76l42 44", stroke=GREY, dashed=True)
        picture.text(170 + (x - 170) * 0.8, 35, number(share, 4), colour, size=12)
        picture.text(x, 70, f"{plus + minus:,} {health}", colour, bold=True)
        picture.text(x - 27, 97, number(positive), colour, anchor="end", size=12)
        picture.text(x + 27, 97, number(1 - positive), GREY, anchor="start", size=12)
        picture.box(x - 74, 121, 64, 36, stroke=colour, radius=4)
        for leaf, heads, kind, ink in ((x - 42, plus, kinds[0], INK), (x + 42, minus, kinds[1], GREY)):
            picture.text(leaf, 136, f"{heads:,}", ink, bold=True).text(leaf, 151, kind, ink, size=12)
    return picture
