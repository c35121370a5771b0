"""The pictures of the lab `casino`: the rolls on the table, and the model behind them."""

import numpy as np

import livelab as ll
from bayeslab.sequences.bases import Codes
from bayeslab.sequences.casino import dice
from bayeslab.sequences.hidden import Decoding, States, runs
from livelab import BLUE, GOLD, GREEN, GREY, INK, PAPER, PURPLE, RULE, percent

ROW, SHOWN = 20, 40
LEFT, TOP, PITCH, LANE = 50, 26, 15, 19
CORNERS, DIAGONAL = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, 1), (1, -1)]
PIPS = [[(0, 0)], DIAGONAL, [*DIAGONAL, (0, 0)], CORNERS, [*CORNERS, (0, 0)], [*CORNERS, (-1, 0), (1, 0)]]
# A line of no length, with round ends, is a dot.
FACES = ["".join(f"M{3.2 * x:g} {3.5 * y:g}h.01" for x, y in pips) for pips in PIPS]


def draw_die(picture: ll.Picture, face: int) -> None:
    """A die about the origin. Sixes are solid, so that the eye finds them."""
    body, edge, pips = (GOLD, GOLD, PAPER) if face == 6 else (PAPER, GREY, INK)
    picture.box(-6.7, -6.7, 13.4, 13.4, body, edge, thickness=0.8, radius=3)
    picture.path(FACES[face - 1], stroke=pips, thickness=2.7)


def dice_picture(
    rolls: Codes,
    found: Decoding | None,
    truth: States | None,
    start: int = 1,
    *,
    guess: States | None = None,
    ends: tuple[int, int] | None = None,
    six: float,
) -> ll.Picture:
    """The rolls from ``start``, each in the lane that the ``guess``, or else the best path, gives it.

    Over them is the loaded die's chance of a ``six``. Under them is what was ``found`` or, if that is None,
    each roll's own evidence. ``ends`` are those of the reader's stretch.
    """
    lanes = found.path if guess is None and found else guess
    assert lanes is not None
    firsts = range(start - 1, min(len(rolls), start - 1 + SHOWN), ROW)
    depth, bars = (168, 72) if len(rolls) <= ROW else (128, 32)
    description = f"Dice in two lanes, loaded and fair: {' '.join(map(str, rolls[start - 1 :][:SHOWN]))}."
    description += " Bars under them give the probability that each was loaded." * bool(found)
    picture = ll.Picture(description, LEFT + ROW * PITCH + 12, TOP + depth * min(2, -(-len(rolls) // ROW)))
    draw_chance_of_six(picture, six)
    for row, first in enumerate(firsts):
        part = slice(first, first + ROW)
        width = PITCH * len(rolls[part])
        with picture.at(LEFT, TOP + row * depth + 18):
            draw_lanes(picture, rolls[part], lanes[part], first, ends)
            with picture.at(0, 2 * LANE + 12):
                if found:
                    tracks = [found.path[part], None if truth is None else truth[part]]
                    draw_answer(picture, found.smoothed[part], tracks, width, bars)
                else:
                    draw_evidence(picture, rolls[part], six, bars - 10)
                    if row == 0:
                        advice = "Drag a blue handle or click a die to mark loaded rolls"
                        picture.text(ROW * PITCH / 2 - 10, bars + 12, advice, GREY, size=12)
    if ends:
        places = np.arange(len(rolls))
        left, y = LEFT + PITCH * (places % ROW), TOP + depth * (places // ROW) + 11
        for name, end, x in zip(("first", "last"), ends, (left - 3, left + PITCH + 3), strict=True):
            picture.handle(
                float(x[end - 1]), float(y[end - 1]), along=name, path=(places + 1, x, y), colour=BLUE
            )
    return picture


def draw_chance_of_six(picture: ll.Picture, six: float) -> None:
    """What "loaded" means, as a share of a track on which a tick marks the fair die's sixth."""
    left, right = 214, LEFT + ROW * PITCH
    end = left + (right - left) * six
    picture.text(
        left - 14, 14, f"Loaded, it shows six {percent(six)} of the time", GOLD, size=11, anchor="end"
    )
    picture.path(f"M{left} 10H{right}", stroke=RULE, thickness=4)
    picture.path(f"M{left} 10H{end:.1f}", stroke=GOLD, thickness=4)
    picture.path(f"M{left + (right - left) / 6:.1f} 5v10", stroke=INK, thickness=1)
    picture.text(left + (right - left) / 6, 24, "fair", GREY, size=9)
    picture.handle(end, 10, along="six", path=([0, 1], [left, right], 10), colour=GOLD)


def draw_lanes(
    picture: ll.Picture, rolls: Codes, lanes: States, before: int, ends: tuple[int, int] | None
) -> None:
    """One row of dice, which has so many ``before`` it. Those beyond ``lanes`` are yet to be seen."""
    width = PITCH * len(rolls)
    picture.box(-1, 0, width + 2, LANE, BLUE, opacity=0.1).box(-1, LANE, width + 2, LANE, GREY, opacity=0.1)
    picture.text(-12, 13.5, "loaded", BLUE, size=11.5, anchor="end", bold=True)
    picture.text(-12, LANE + 13.5, "fair", GREY, size=11.5, anchor="end", bold=True)
    picture.path(blocks(lanes, 0, LANE), BLUE, opacity=0.35)
    for place, face in enumerate(rolls.tolist()):
        x, roll, is_seen = PITCH * (place + 0.5), before + place + 1, place < len(lanes)
        click = (f"roll {roll}", {"first" if 2 * roll < sum(ends) else "last": roll}) if ends else None
        with picture.at(x, LANE * (0.5 if is_seen and lanes[place] else 1.5), glide=bool(ends), click=click):
            picture.box(-PITCH / 2, -LANE, PITCH, 2 * LANE)  # unseen, for a finger
            if is_seen:
                draw_die(picture, face)
            else:
                picture.box(-6.7, -6.7, 13.4, 13.4, stroke=RULE, thickness=0.8, radius=3)
        if roll % 5 == 0 or roll == 1:
            picture.text(x, 2 * LANE + 9, f"{roll:,}", GREY, size=9)


def draw_evidence(picture: ll.Picture, rolls: Codes, six: float, tall: int) -> None:
    """Each roll's log likelihood ratio, up for the loaded die and down for the fair, as far as 6 to 1."""
    fair, loaded = dice(six)
    rises = tall / 2 * np.log(np.clip(loaded / fair, 1 / 6, 6))[rolls - 1] / np.log(6)
    for side, name, colour in ((1, "loaded", BLUE), (-1, "fair", GREY)):
        bars = (
            f"M{PITCH * i + 3} {tall / 2}v{-rise:.1f}h{PITCH - 6}V{tall / 2}z"
            for i, rise in enumerate(rises)
            if side * rise > 0
        )
        picture.path("".join(bars), colour, opacity=0.6)
        picture.text(-3, tall / 2 + 3.5 - 7 * side, f"for {name}", colour, size=10, anchor="end")
    picture.path(f"M0 {tall / 2}h{PITCH * len(rolls)}", stroke=GREY, thickness=0.6)


def draw_answer(
    picture: ll.Picture, loaded: np.ndarray, tracks: list[States | None], width: int, tall: int
) -> None:
    bars = (f"M{PITCH * i + 1.5} {tall}v{-tall * p:.1f}h{PITCH - 3}V{tall}z" for i, p in enumerate(loaded))
    picture.box(0, 0, width, tall, RULE, opacity=0.3).path("".join(bars), BLUE, opacity=0.8)
    picture.path(f"M0 {tall / 2}h{width}", stroke=INK, thickness=0.6, dashed=True)
    picture.text(width + 2, tall / 2 + 3, "½", GREY, size=10, anchor="start")
    picture.text(-3, tall / 2 + 4, "P(loaded)", BLUE, size=10.5, anchor="end")
    for y, name, colour, track in zip((4, 15), ("best path", "truth"), (PURPLE, GREEN), tracks, strict=True):
        if track is not None:
            picture.path(f"M0 {tall + y + 3.5}h{width}", stroke=RULE).path(blocks(track, tall + y, 7), colour)
            picture.text(-3, tall + y + 7, name, colour, size=10.5, anchor="end")


def blocks(path: States, y: float, tall: float) -> str:
    """The outline of a block over each loaded stretch."""
    edges = PITCH * (runs(path) - [1, 0])
    return "".join(f"M{left} {y}H{right}v{tall}H{left}z" for left, right in edges.tolist())


def model_picture(to_loaded: float, to_fair: float, six: float) -> ll.Picture:
    picture = ll.Picture(
        f"The model: a fair die, and a loaded die that shows six with probability {six:g}. After a roll, "
        f"fair becomes loaded with probability {to_loaded:g}, and loaded becomes fair with probability "
        f"{to_fair:g}.",
        362,
        186,
    )
    floor, tall = 152, 112
    for left, name, colour, chances in zip(
        (2, 252), ("fair", "loaded"), (GREY, BLUE), dice(six), strict=True
    ):
        picture.box(left, 6, 108, 174, colour, colour, opacity=0.08, thickness=1, radius=10)
        picture.text(left + 54, 25, f"{name} die", colour, bold=True)
        for face, chance in enumerate(chances, start=1):
            x = left - 2 + 16 * face
            picture.box(x - 6, floor - tall * chance, 12, tall * chance, GOLD if face == 6 else colour)
            with picture.at(x, floor + 12):
                draw_die(picture, face)
    picture.text(56, floor - tall / 6 - 7, "1/6 each", GREY, size=12)
    picture.text(
        332, min(floor - tall * six + 4, floor - 28), f"{six:g}", GOLD, size=12, anchor="end", bold=True
    )
    chances = np.linspace(0, 1, 101)
    picture.handle(
        346, floor - tall * six, along="six", path=(chances, 346, floor - tall * chances), colour=GOLD
    )
    for name, chance, tail, way, y in (
        ("to_loaded", to_loaded, 116, 1, 66),
        ("to_fair", to_fair, 246, -1, 134),
    ):
        picture.path(f"M{tail} {y}h{130 * way}m{-8 * way} -6l{8 * way} 6l{-8 * way} 6", stroke=INK)
        picture.text(181, y - 18, f"swap with chance {chance:g}", size=12)
        # Small chances matter most, so the square root gives them most of the arrow.
        x = tail + way * (8 + 104 * np.sqrt(np.append(chances, chance)))
        picture.handle(x[-1], y, along=name, path=(chances, x[:-1], y))
    return picture
