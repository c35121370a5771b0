"""The fifteen days, a column to each, with the weather that matches today's lit up."""

from collections.abc import Mapping

import livelab as ll
from bayeslab.classifiers.working import Working
from bayeslab.labs.shared.chance_bar import chance_bar
from bayeslab.readers.categories import Categories
from livelab import BLUE, GREY, INK, ORANGE, PAPER

PITCH, GAP, TOP, ROW = 21.5, 14, 44, 38
CLOUD = "h7.5a2.6 2.6 0 0 0 0-5.2a3.8 3.8 0 0 0-7.2-0.4a2.8 2.8 0 0 0-0.3 5.6z"
GLASS = "M-1.8 2V-5a1.8 1.8 0 0 1 3.6 0V2a3 3 0 1 1-3.6 0z"
DROP = "M0-6.5C2-3 4.5-0.5 4.5 2a4.5 4.5 0 0 1-9 0C-4.5-0.5-2-3 0-6.5z"
RAYS = "M0-7v2M0 7v-2M-7 0h2M7 0h-2M-5-5l1.4 1.4M5 5l-1.4-1.4M-5 5l1.4-1.4M5-5l-1.4 1.4"
# Each sign's outline, and the part of it that is filled.
SIGNS = {
    "Sunny": (RAYS, "M-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0z"),
    "Overcast": (f"M-3.8 3.5{CLOUD}", f"M-3.8 3.5{CLOUD}"),
    "Rain": (f"M-3.8 1.5{CLOUD}M-3 4l-1 2.5M0.5 4l-1 2.5M4 4l-1 2.5", ""),
    "Hot": (f"{GLASS}M4.5-5h2M4.5-2h2M4.5 1h2", GLASS),
    "Mild": (f"{GLASS}M4.5-2h2M4.5 1h2", "M-1.8 2V-1.5h3.6V2a3 3 0 1 1-3.6 0z"),
    "Cool": (f"{GLASS}M4.5 1h2", ""),
    "High": (DROP, DROP),
    "Normal": (DROP, ""),
    "Strong": ("M-7-2.5H1a2 2 0 1 0-2-2M-7 0.5H5a2 2 0 1 0-2-2M-7 3.5H1a1.8 1.8 0 1 1-1.8 1.8", ""),
    "Weak": ("M-5 0.5q2.5-2.5 5 0t5 0", ""),
}


def days_picture(days: Mapping[str, Categories], working: Working) -> ll.Picture:
    """A click on a sign makes it today's weather, or unobserved if it is that already."""
    counts = working.counts
    picture = ll.Picture(
        "The nine days with a game beside the six without. In each row, the days that match today are lit. "
        + " ".join(
            "{}: {} with a game and {} without.".format(value, *matches(days, name, value))
            for name, value in working.seen.items()
            if value
        ),
        height=212,
    )
    left = 2.0
    for place, (label, colour, title) in enumerate((("Yes", BLUE, "played"), ("No", ORANGE, "not played"))):
        members = [day for day, play in enumerate(days["play"].rows) if play == label]
        right = left + PITCH * len(members)
        picture.text(
            (left + right) / 2, 11, f"{label}: {len(members)} days {title}", colour, size=12, bold=True
        )
        picture.path(f"M{left + 1} 15H{right - 1}", stroke=colour)
        for row, (name, today) in enumerate(working.seen.items()):
            y = TOP + ROW * row
            if not place:
                caption = f"{name}: {today or 'not observed'}"
                picture.text(left + 1, y - 14, caption, INK if today else GREY, size=11, anchor="start")
            if today:
                tally = f"{matches(days, name, today)[place]} of {counts.sizes[place]}"
                picture.text(right - 1, y - 14, tally, colour, size=11, anchor="end", bold=True)
            for column, day in enumerate(members):
                value = str(days[name].rows[day])
                click = (f"{name}: {value}", {name: None if value == today else value})
                with picture.at(left + PITCH * (column + 0.5), y, click=click):
                    picture.box(-PITCH / 2, -ROW / 2, PITCH, ROW)  # unseen, for a finger
                    sign(picture, value, colour, lit=value == today)
        left = right + GAP
    chance_bar(picture, 184, "baseball today", working.posteriors[0])
    return picture.text(160, 207, "Press a sign to observe it today, and again to forget it", GREY, size=11)


def matches(days: Mapping[str, Categories], name: str, value: str) -> tuple[int, int]:
    plays = [play for play, seen in zip(days["play"].rows, days[name].rows, strict=True) if seen == value]
    return plays.count("Yes"), plays.count("No")


def sign(picture: ll.Picture, value: str, colour: ll.Colour, *, lit: bool) -> None:
    outline, filled = SIGNS[value]
    ink = PAPER if lit else GREY
    picture.box(-10, -10, 20, 20, colour, opacity=1 if lit else 0.07, radius=4)
    picture.path(outline, stroke=ink, thickness=1.1)
    if filled:
        picture.path(filled, ink)
