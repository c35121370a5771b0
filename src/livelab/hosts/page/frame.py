"""A frame: all that the page needs to paint one state of a lab."""

from collections.abc import Container, Sequence
from typing import Any

from livelab.controls.state import Settings
from livelab.figures.chart import Chart
from livelab.figures.figure import Figure, Handle
from livelab.figures.house_style import as_json
from livelab.figures.picture import Picture
from livelab.hosts.markup import Markup, action_button, join, tint
from livelab.hosts.page.chooser import chooser_html
from livelab.hosts.page.form import form_html, more_label
from livelab.hosts.readout import first_values_html, working_html
from livelab.lab.chooser import choosers
from livelab.lab.session import Session
from livelab.lab.view import WORKING


def frame(lab: Session, unseen: Container[str | int] = ()) -> dict[str, Any]:
    """During a drag the page names what is ``unseen``: ``"tables"``, and figures by their places."""
    view = lab.view
    working = None if "tables" in unseen else working_html(view)
    data = join(map(chooser_html, choosers(lab).values()))
    figures = enumerate(view.figures)
    return {
        "controls": form_html(lab),
        "sentence": view.sentence,
        "values": first_values_html(view),
        "tables": working,
        "data": data,
        "tabs": _tabs(view.figures),
        "figures": [{} if place in unseen else drawing(figure, lab.settings) for place, figure in figures],
        # The name on the door to each part that is one step away. An empty part has none.
        "doors": {
            "working": working and WORKING,
            "data": data and "Your data",
            "more": more_label(lab),
        },
        "ownData": bool(lab.own_data),
    }


def _tabs(figures: Sequence[Figure]) -> Markup:
    tabs = [
        action_button(figure.name or figure.title or f"Figure {number}", "figure", figure.name or str(number))
        for number, figure in enumerate(figures, start=1)
    ]
    return join(tabs if len(tabs) > 1 else ())


def drawing(figure: Figure, controls: Settings | None = None) -> dict[str, Any]:
    """With the lab's ``controls``, it has its handles."""
    shown = {"title": figure.title, "description": figure.description, "height": figure.height}
    if controls:
        shown["handles"] = [_handle(handle, controls) for handle in figure.handles]
    if isinstance(figure, Picture):
        return shown | {"width": figure.width, "svg": figure.to_svg()}
    assert isinstance(figure, Chart)
    return shown | figure.to_plotly()


def _handle(handle: Handle, settings: Settings) -> dict[str, Any]:
    def described(name: str) -> dict[str, Any]:
        slider = settings.controls[name]
        facts = {fact: getattr(slider, fact) for fact in ("name", "label", "low", "high", "step", "log")}
        return facts | {"value": settings.values[name]}

    return {
        "at": as_json([handle.x, handle.y]),
        "sliders": {way: described(name) for way, name in handle.sliders.items()},
        "path": as_json(handle.path),
        "tint": tint(handle.colour),
        "label": handle.label,
    }
