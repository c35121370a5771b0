"""Pictures: drawings of the thing itself, as SVG in the palette's colours."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from html import escape
from typing import Any, Literal, Self

from livelab.base.palette import INK, PAPER, Colour
from livelab.figures.figure import Figure
from livelab.figures.house_style import FONT


class Picture(Figure):
    """A drawing, ``width`` by ``height``, with x to the right and y down. ``description`` is its alt text.

    A phone shows a width of 340 at about full size, and a wider screen enlarges it. Each method adds a shape
    over the earlier ones, and returns the picture. ``opacity`` is that of the fill.
    """

    def __init__(self, description: str, width: int = 340, height: int = 200, *, title: str = "") -> None:
        super().__init__(description, title, height)
        self.width = width
        self._parts: list[str] = []

    def path(
        self,
        outline: str,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        *,
        opacity: float = 1.0,
        thickness: float = 1.5,
        dashed: bool = False,
    ) -> Self:
        """Any shape or line, in SVG's notation for paths, such as ``"M0 0 h10 v10 z"``."""
        return self._add(f'<path d="{escape(outline)}"{_paint(fill, stroke, opacity, thickness, dashed)}/>')

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        *,
        opacity: float = 1.0,
        thickness: float = 1.5,
        radius: float = 0,
    ) -> Self:
        """A rectangle from its top left corner. ``radius`` rounds its corners."""
        place = f'x="{x:.5g}" y="{y:.5g}" width="{width:.5g}" height="{height:.5g}" rx="{radius:g}"'
        return self._add(f"<rect {place}{_paint(fill, stroke, opacity, thickness)}/>")

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        *,
        opacity: float = 1.0,
        thickness: float = 1.5,
    ) -> Self:
        """A circle about its centre."""
        place = f'cx="{x:.5g}" cy="{y:.5g}" r="{radius:.5g}"'
        return self._add(f"<circle {place}{_paint(fill, stroke, opacity, thickness)}/>")

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = INK,
        *,
        size: float = 13,
        anchor: Literal["start", "middle", "end"] = "middle",
        bold: bool = False,
        width: float | None = None,
    ) -> Self:
        """One line of plain text, whose baseline is at ``y``. With ``width`` it is made exactly that wide."""
        style = f'font-size="{size:g}" text-anchor="{escape(anchor)}" fill="{colour.css()}"'
        style += ' font-weight="650"' if bold else ""
        style += f' textLength="{width:.5g}" lengthAdjust="spacingAndGlyphs"' if width else ""
        # XML has no way to write a control character.
        printable = text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
        return self._add(f'<text x="{x:.5g}" y="{y:.5g}" {style}>{escape(printable)}</text>')

    @contextmanager
    def at(
        self,
        x: float = 0,
        y: float = 0,
        scale: float | tuple[float, float] = 1,
        *,
        glide: bool = False,
        click: tuple[str, Mapping[str, Any]] | None = None,
    ) -> Iterator[Self]:
        """Within ``with picture.at(x, y):``, shapes are drawn about that point, as one thing.

        With ``glide`` it moves smoothly from where the last state had it; things are matched by their order.
        ``click`` is a name for it and the controls that a click sets, which a button must be able to set too.
        """
        wide, tall = scale if isinstance(scale, tuple) else (scale, scale)
        marks = ' class="glide"' if glide else ""
        marks += f' data-click="{self._click_key(*click)}"' if click and click[1] else ""
        self._add(f'<g transform="translate({x:.5g} {y:.5g}) scale({wide:.4g} {tall:.4g})"{marks}>')
        yield self
        self._add("</g>")

    def to_svg(self) -> str:
        """The picture as the text of an SVG file."""
        size = f'width="{self.width}" height="{self.height}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} {self.height}" '
            f'font-family="{FONT}" stroke-linecap="round" stroke-linejoin="round">'
            f'<rect {size} fill="{PAPER.css()}"/>{"".join(self._parts)}</svg>'
        )

    def _add(self, part: str) -> Self:
        self._parts.append(part)
        return self


@lru_cache(maxsize=256)
def _paint(
    fill: Colour | None, stroke: Colour | None, opacity: float, thickness: float, dashed: bool = False
) -> str:
    paint = f' fill="{fill.css(opacity) if fill else "none"}"'
    paint += f' stroke="{stroke.css()}" stroke-width="{thickness:g}"' if stroke else ""
    return paint + (' stroke-dasharray="4 4"' if dashed else "")
