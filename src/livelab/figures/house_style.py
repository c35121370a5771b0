"""The house style of charts, and the conversion of arrays and text to what plotly.js takes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from livelab.base.palette import GREY, INK, PAPER, RULE, Colour

FONT = "'Source Sans 3 Variable', 'Source Sans 3', system-ui, sans-serif"

# plotly.js reads a little HTML, and hands text between dollar signs to MathJax where that is loaded.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "&#36;", "\n": "<br>"})


def as_json(value: Any) -> Any:
    """Plain data from a tree of arrays, colours and text. Every string is escaped, so text stays text."""
    # The commonest kinds come first, as this runs thousands of times at each move of a slider.
    if type(value) in (int, bool):
        return value
    if isinstance(value, (float, np.floating)):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, str):
        return _escaped(value)
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items() if item is not None}
    if isinstance(value, Colour):
        return value.css()
    if isinstance(value, (list, tuple, range)):
        return [as_json(item) for item in value]
    if isinstance(value, np.ndarray):
        return _rounded(value) if value.dtype.kind == "f" and value.size else as_json(value.tolist())
    return value.item() if isinstance(value, np.generic) else value


@lru_cache(maxsize=1024)
def _escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def _rounded(array: np.ndarray) -> Any:
    """Drop digits that no screen can show, which halves a page's weight. NaN becomes a gap."""
    spread = float(array.max()) - float(array.min())
    if not math.isfinite(spread):
        finite, gapped = np.isfinite(array), np.full(array.shape, None)
        gapped[finite] = as_json(array[finite]) if not finite.all() else array.ravel()
        return gapped.tolist()
    # Keep both the spread (for values far from zero) and the smallest value (for log axes) distinct.
    finest = min(abs(array[array != 0]).min(initial=1.0), spread or 1.0)
    return (array.round(5 - math.floor(math.log10(finest))) if finest > 1e-12 else array).tolist()


@dataclass(frozen=True)
class Axis:
    """An axis. Give ``low`` and ``high`` in a lab, so that it holds still while a slider moves.

    ``ticks`` lists the positions, or maps them to labels; ``format`` is a d3 format such as ``".0%"``.
    """

    title: str = ""
    low: float | None = None
    high: float | None = None
    log: bool = False
    ticks: Mapping[Any, str] | Sequence[float] | None = None
    format: str | None = None
    grid: bool = True
    visible: bool = True

    def beyond(self, values: ArrayLike) -> NDArray[np.int_]:
        """For each value, 1 if it is past the right or top end, −1 if past the other, and else 0."""
        values = np.asarray(values)
        if self.low is None or self.high is None or values.dtype.kind not in "iuf":
            return np.zeros(values.shape, dtype=int)
        low, high = self.low, self.high
        if self.log:
            values, low, high = np.log(np.maximum(values, 1e-300)), math.log(low), math.log(high)
        share = (values - low) / (high - low)
        return np.asarray((share > 1 + 1e-9).astype(int) - (share < -1e-9))

    def clip(self, values: ArrayLike) -> NDArray[Any]:
        """The values, with those beyond an end moved to it."""
        ways = self.beyond(values)
        return np.choose(ways + 1, [self.low, values, self.high]) if ways.any() else np.asarray(values)


def _axis_layout(axis: Axis) -> dict[str, Any]:
    # As an array it is rounded like the marks, so that an error in the last digit does not redraw the axis.
    limits = None if axis.low is None or axis.high is None else np.array([axis.low, axis.high])
    return {
        "title": {"text": axis.title, "standoff": 8, "font": {"size": 14}},
        "type": "log" if axis.log else None,
        "range": np.log10(limits) if limits is not None and axis.log else limits,
        "tickvals": None if axis.ticks is None else list(axis.ticks),
        "ticktext": list(axis.ticks.values()) if isinstance(axis.ticks, Mapping) else None,
        "tickformat": axis.format,
        "hoverformat": ".4~g",
        "exponentformat": "power",
        "visible": axis.visible,
        "showgrid": axis.grid,
        "gridcolor": RULE,
        "zeroline": False,
        "showline": True,
        "linecolor": GREY,
        "ticks": "outside",
        "ticklen": 4,
        "tickcolor": GREY,
        "automargin": True,
        "fixedrange": True,
    }


def base_layout(x: Axis, y: Axis, height: int) -> dict[str, Any]:
    return {
        "height": height,
        "margin": {
            "l": 52 if y.visible else 4,
            "r": 14 if x.visible else 4,
            "t": 12,
            "b": 44 if x.visible else 4,
        },
        "font": {"family": FONT, "size": 13, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "xaxis": _axis_layout(x),
        "yaxis": _axis_layout(y),
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "showlegend": True,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": GREY, "font": {"color": INK, "family": FONT}},
        # A finger on a figure should scroll the page.
        "dragmode": False,
        "shapes": [],
        "annotations": [],
    }
