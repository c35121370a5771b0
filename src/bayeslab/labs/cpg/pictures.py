"""A strand of DNA, each base coloured by what the step to it adds, over a gauge of the score."""

import numpy as np

import livelab as ll
from bayeslab.sequences.bases import BASES, Codes
from bayeslab.sequences.markov import running_score
from livelab import BLUE, GREY, INK, ORANGE, PAPER, number, signed

PER_ROW, MAX_ROWS, PITCH, ROW = 14, 4, 24, 44
LEFT, RIGHT = 6, 334
NEXT = {"A": "C", "C": "G", "G": "T", "T": "A", "N": "A"}


def strand_picture(bases: Codes, threshold: float, span: tuple[float, float], editable: bool) -> ll.Picture:
    """A long strand shows only its end, where the reader is typing. A click turns a base into the next."""
    letters = "".join(f"{BASES}N"[base] for base in bases.tolist())
    running = running_score(bases)
    steps, score = np.diff(running, prepend=0), float(running[-1]) if len(bases) else 0.0
    first = max(len(bases) - PER_ROW * MAX_ROWS, 0)
    top = 18
    foot = top + ROW * max(-(-(len(bases) - first) // PER_ROW), 1)
    picture = ll.Picture(
        "Along the strand, a step to C or G adds to the score and a step to A or T takes from it. "
        f"The score is {number(score)}, and the threshold is {number(threshold)}.",
        height=foot + 62,
    )
    notes = [f"The last {len(bases) - first} of {len(bases):,} bases."] if first else []
    if editable:
        notes.append("Press a base to change it." if letters else "Add some bases to begin.")
    picture.text(LEFT, 11, " ".join(notes), GREY, size=11, anchor="start")
    for i in range(first, len(bases)):
        row, column = divmod(i - first, PER_ROW)
        changed = {"sequence": letters[:i] + NEXT[letters[i]] + letters[i + 1 :]} if editable else {}
        with picture.at(2 + PITCH * (column + 0.5), top + 14 + ROW * row, click=(f"base {i}", changed)):
            bead(picture, letters[i], float(steps[i]), is_cpg=i > 0 and letters[i - 1 : i + 1] == "CG")
    return gauge(picture, foot + 34, score, threshold, span)


def bead(picture: ll.Picture, letter: str, step: float, is_cpg: bool) -> None:
    """One base. Under it is the step that led to it, as a bar that rises or falls."""
    colour = BLUE if step > 0 else ORANGE if step < 0 else GREY
    picture.box(-11, -11, 22, 22, colour, opacity=1 if is_cpg else 0.1 + 0.45 * abs(step), radius=6)
    picture.text(0, 5, letter, PAPER if is_cpg else INK, size=14, bold=True)
    picture.path(f"M{-PITCH / 2} 24h{PITCH}", stroke=GREY, thickness=0.5)
    picture.box(-4, 24 - 9 * max(step, 0), 8, 9 * abs(step), colour)


def gauge(
    picture: ll.Picture, y: float, score: float, threshold: float, span: tuple[float, float]
) -> ll.Picture:
    ends = (LEFT + 8, RIGHT - 8)
    zero, end, line = np.interp([0, score, threshold], span, ends).tolist()
    picture.box(ends[0], y - 7, line - ends[0], 14, ORANGE, opacity=0.15)
    picture.box(line, y - 7, ends[1] - line, 14, BLUE, opacity=0.15)
    picture.box(min(zero, end), y - 3, abs(end - zero), 6, INK)
    picture.path(f"M{end:.1f} {y - 8}l-4-6h8z", INK).path(f"M{line:.1f} {y - 7}v22", stroke=INK)
    label = f"{'← ' * (score < span[0])}score {signed(score)}{' →' * (score > span[1])}"
    picture.text(min(max(end, 46), 294), y - 18, label, size=12, bold=True)
    if line > 72:
        picture.text(line - 14, y + 20, "background", ORANGE, size=11, anchor="end")
    if line < 285:
        picture.text(line + 14, y + 20, "island", BLUE, size=11, anchor="start")
    return picture.handle(line, y + 15, along="threshold", path=(span, ends, y + 15))
