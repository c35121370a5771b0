"""The pictures of the lab `structure`: a graph to be edited by touch, its score, and the best moves."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import livelab as ll
from bayeslab.networks.graph import Arc, Graph
from bayeslab.networks.hill_climbing import Move
from livelab import BLUE, GREEN, GREY, INK, ORANGE, PAPER, RULE

# A move, and the changes to the controls that make it.
Offer = tuple[Move, Mapping[str, Any]]

# Points are complex numbers, so that multiplying by a direction turns a shape.
CENTRE, ACROSS, UP = 170 + 100j, 134, 69
HALF_HEIGHT = 12
# On a ring, no arc passes through a node. Each starts at the left and runs clockwise.
RINGS = (
    ("Bus", "Train", "Journey"),
    ("X1", "X2", "X3", "X5", "X7", "X6", "X4"),
    ("age", "bmi", "waist", "hba1c", "hdl", "cholesterol", "diastolic", "systolic"),
)
PLACES = {
    node: CENTRE - complex(ACROSS * math.cos(angle), UP * math.sin(angle))
    for ring in RINGS[1:]
    for angle, node in ((math.tau * index / len(ring), node) for index, node in enumerate(ring))
} | dict(zip(RINGS[0], (70 + 45j, 270 + 45j, 170 + 165j), strict=True))


def named(move: Move) -> str:
    return f"{move.kind} {' → '.join(move.arc)}"


def network(
    graph: Graph,
    strengths: Mapping[Arc, float],
    known: Sequence[Arc],
    picked: str | None,
    offers: Mapping[str, Offer],
) -> ll.Picture:
    """``offers`` are by node when a node is ``picked``, and by kind of move when an arc is."""
    listed = ", ".join(" to ".join(arc) for arc in graph.arcs) or "none"
    picture = ll.Picture(
        f"A graph of {len(graph.nodes)} nodes above its BIC. Its arcs: {listed}.", height=244
    )
    for arc in known:
        picture.path(_arrow(arc, 4.5, 10, 15), GREEN, opacity=0.3)
    if not (graph.arcs or known or picked):
        picture.text(170, 96, "Click a node, then another,", GREY, size=12)
        picture.text(170, 112, "to draw an arc", GREY, size=12)
    for arc in graph.arcs:
        name = ">".join(arc)
        with picture.at(click=(name, {"picked": None if name == picked else name})):
            _arc(picture, arc, strengths[arc], name == picked)
    for node in graph.nodes:
        changes = offers[node][1] if node in offers else {"picked": None if node == picked else node}
        with picture.at(PLACES[node].real, PLACES[node].imag, click=(node, changes)):
            _node(picture, node, node == picked)
            if node in offers:
                inwards = min(max(PLACES[node].real, 48), 292) - PLACES[node].real
                with picture.at(inwards, -21 if PLACES[node].imag < CENTRE.imag - 1 else 21):
                    _label(picture, offers[node][0], 16)
    if picked and ">" in picked:
        # The corners under the ring are clear of every node and arc.
        for kind, (move, changes) in offers.items():
            with picture.at(52 if kind == "remove" else 288, 182, click=(kind, changes)):
                _label(picture, move, 24)
    return picture


def add_scale(picture: ll.Picture, lead: float, known: str) -> None:
    """Mark a graph's BIC less the known graph's, on a scale that is logarithmic away from zero."""

    def place(difference: float) -> float:
        return 250 + 55 * math.asinh(difference / 2) / math.log(10)

    picture.path("M20 224 H332", stroke=RULE, thickness=4)
    for tick in (-10_000, -1000, -100, -10):
        picture.path(f"M{place(tick):.1f} 221 v6", stroke=GREY, thickness=1)
        picture.text(place(tick), 240, ll.number(tick), GREY, size=11)
    picture.path("M250 218 v12", stroke=GREEN, thickness=2.5)
    picture.text(227, 240, f"0: {known}", GREEN, size=11, anchor="start")
    with picture.at(min(max(place(lead), 24), 316), 224, glide=True):
        picture.circle(0, 0, 5.5, BLUE, PAPER)
        picture.text(0, -10, _signed(lead), BLUE, size=12, bold=True)
    picture.text(2, 206, "BIC", INK, size=11, anchor="start", bold=True)


def best_moves(offers: Sequence[Offer]) -> ll.Picture:
    listed = "; ".join(f"{named(move)}, {_signed(move.gain)}" for move, _ in offers)
    picture = ll.Picture(f"The best moves, and what each adds to BIC: {listed}.", height=100)
    picture.text(2, 12, "The best moves, and what each adds to BIC", GREY, size=11, anchor="start")
    longest = max(1, *(abs(move.gain) for move, _ in offers))
    for row, (move, changes) in enumerate(offers):
        length, colour = 100 * abs(move.gain) / longest, _colour(move)
        with picture.at(0, 31 + 27 * row, click=(named(move), changes)):
            picture.box(1, -12.5, 338, 25, RULE, opacity=0.4, radius=5)
            picture.text(7, 4, named(move), size=11.5, anchor="start")
            picture.box(188, -6, length, 12, colour if move.helps else None, colour, thickness=1, radius=2)
            picture.text(193 + length, 4, _signed(move.gain), colour, size=11.5, anchor="start")
    return picture


def _signed(change: float) -> str:
    size = ll.number(abs(change), 3 if abs(change) >= 0.1 else 1)
    return "0" if abs(change) < 1e-6 else f"{'+' if change > 0 else '−'}{size}"


def _colour(move: Move) -> ll.Colour:
    return BLUE if move.helps else ORANGE if move.gain < -1e-6 else GREY


def _half_width(node: str) -> float:
    return max(19, 3.1 * len(node) + 6)


def _node(picture: ll.Picture, node: str, picked: bool) -> None:
    half, fill = _half_width(node), BLUE if picked else PAPER
    picture.box(-half - 4, -18, 2 * half + 8, 36)  # unseen, for a finger to hit
    picture.box(-half, -HALF_HEIGHT, 2 * half, 2 * HALF_HEIGHT, fill, BLUE if picked else INK, radius=12)
    picture.text(0, 4, node, PAPER if picked else INK, size=12, bold=picked)


def _label(picture: ll.Picture, move: Move, height: float) -> None:
    change = _signed(move.gain)
    text = f"{move.kind}: {'no change' if change == '0' else change}"
    width = 5.6 * len(text) + height / 2
    picture.box(-width / 2, -height / 2, width, height, PAPER, _colour(move), thickness=1, radius=5)
    picture.text(0, 4, text, INK if change == "0" else _colour(move), size=11)


def _arc(picture: ll.Picture, arc: Arc, strength: float, picked: bool) -> None:
    """A stronger arc is thicker, and one that lowers BIC is dashed."""
    picture.path(_arrow(arc, 7, 7, 1), BLUE if picked else None, opacity=0.2)
    if strength > 0:
        half = 0.5 + 0.4 * math.log10(1 + strength)
        picture.path(_arrow(arc, half, half + 3.2, 9), INK)
    else:
        start, end = _ends(arc)
        picture.path(
            f"M{start.real:.1f} {start.imag:.1f} L{end.real:.1f} {end.imag:.1f}", None, ORANGE, dashed=True
        )
        picture.path(_arrow(arc, 0, 4, 9), ORANGE)


def _ends(arc: Arc) -> tuple[complex, complex]:
    """Where the line between two nodes leaves the first, and where it meets the second."""
    start, end = (PLACES[node] for node in arc)
    way = (end - start) / abs(end - start)

    def to_edge(node: str) -> float:
        # A node is all the points within HALF_HEIGHT of a level line, which is twice ``flat`` long.
        flat, radius, across, up = (
            _half_width(node) - HALF_HEIGHT,
            HALF_HEIGHT + 2,
            abs(way.real),
            abs(way.imag),
        )
        if radius * across <= flat * up:
            return radius / up
        return flat * across + math.sqrt(radius**2 - (flat * up) ** 2)

    return start + way * to_edge(arc[0]), end - way * to_edge(arc[1])


def _arrow(arc: Arc, shaft: float, barb: float, head: float) -> str:
    """An arrow's outline, from the half-widths of its shaft and its head, and the length of the head."""
    start, end = _ends(arc)
    length = abs(end - start)
    side = [complex(0, shaft), complex(length - head, shaft), complex(length - head, barb)]
    outline = [*side, complex(length), *(point.conjugate() for point in reversed(side))]
    points = (start + point * (end - start) / length for point in outline)
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points) + "z"
