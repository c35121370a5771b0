"""What charts and pictures share: a description, things to click and to drag, and being saved."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from livelab.base.palette import INK, Colour
from livelab.base.shown import Shown, present


class Handle(NamedTuple):
    """``sliders`` names the slider for each way of moving: ``across``, ``up`` or ``along`` the path."""

    x: float
    y: float
    sliders: dict[str, str]
    path: list[Any]
    colour: Colour
    label: str


class Figure(Shown):
    """A chart or a picture. ``description`` is its alt text, and ``height`` is in pixels."""

    def __init__(self, description: str, title: str, height: int) -> None:
        self.description, self.title, self.height = description, title, height
        self.name = ""
        self.clicks: dict[str, Mapping[str, Any]] = {}
        self.handles: list[Handle] = []

    def named(self, name: str) -> Self:
        """Give it a word or two for its tab, in a lab with several figures."""
        self.name = name
        return self

    def handle(
        self,
        x: float,
        y: float,
        *,
        across: str = "",
        up: str = "",
        along: str = "",
        path: tuple[ArrayLike, ArrayLike, ArrayLike] | None = None,
        colour: Colour = INK,
        label: str = "",
    ) -> Self:
        """Something to drag, at this point, with a short ``label`` above it. Print leaves it out.

        ``across`` names the slider whose value is its x, and ``up`` the one whose value is its y. Where the
        place is not the value itself, name the slider in ``along``, and give a ``path``: some values of the
        slider in order, and the x and the y of the handle at each.
        """
        if bool(along) == bool(across or up) or bool(along) != (path is not None):
            raise TypeError("A handle moves either across, up or both, or else along a path.")
        sliders = {way: name for way, name in (("across", across), ("up", up), ("along", along)) if name}
        points = [np.asarray(each, dtype=float) for each in np.broadcast_arrays(*path)] if path else []
        self.handles.append(Handle(float(x), float(y), sliders, points, colour, label))
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure to an ``.svg`` or a ``.png`` file.

        Only a picture's SVG needs no more than ``livelab``. The rest need kaleido, and Chrome or Chromium.
        """
        path = Path(path)
        kind = path.suffix.lower()
        if kind not in (".svg", ".png"):
            raise ValueError(f"A figure is saved as .svg or .png, so {path.name!r} will not do.")
        path.write_bytes(present(self, "svg" if kind == ".svg" else "png"))

    def _click_key(self, name: str, changes: Mapping[str, Any]) -> str:
        # Hexadecimal, so that escaping leaves the key alone.
        key = name.encode().hex()
        self.clicks[key] = changes
        return key


class Panels(Shown):
    """Charts or pictures side by side as one figure, in so many ``columns``. On a phone they stack."""

    def __init__(self, *charts: Figure, columns: int = 2) -> None:
        self.charts = charts
        self.columns = columns
