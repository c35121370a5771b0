"""The page host at render time: still views, with what the script in ``web/`` needs to bring them to life."""

import os
from collections import Counter
from collections.abc import Mapping
from functools import partial, singledispatch
from typing import Any

from livelab.base.plain import plain_data
from livelab.base.shown import Shown
from livelab.exercises.checked import Listing
from livelab.figures.figure import Figure, Panels
from livelab.figures.table import Table
from livelab.hosts.markdown import fenced, pipe_table
from livelab.hosts.markup import Markup, action_button, embedded, tag
from livelab.hosts.page import exercises, practice
from livelab.hosts.page.frame import drawing, frame
from livelab.hosts.page.steps import TITLE, steps_html
from livelab.hosts.page.stored_moves import stored_moves
from livelab.lab.lab import Lab
from livelab.lab.session import Session

MENU = [
    ("Hide results", "hide", None),
    ("All figures at once", "all-figures", None),
    ("Copy link", "copy", None),
    ("Save figure as SVG", "save", "svg"),
    ("Save figure as PNG", "save", "png"),
]

_copies: Counter[str] = Counter()


def markdown(shown: Shown) -> str:
    if isinstance(shown, Table):
        return pipe_table(shown)
    if isinstance(shown, Listing):
        return fenced(shown.code, "python")
    return fenced(html(shown), "{=html}")


@singledispatch
def html(shown: Shown) -> Markup:
    raise NotImplementedError


def _placeholder(figure: dict[str, Any], classes: str = "chart") -> Markup:
    """A picture, or the room that a chart will take, where its description stands until it is drawn."""
    is_picture = "svg" in figure
    box = tag(
        "div",
        Markup(figure["svg"]) if is_picture else tag("p", figure["description"]),
        class_="chart-box",
        role="img",
        aria_label=figure["description"],
        data_picture=is_picture,
    )
    title = tag("p", figure["title"], class_="chart-title")
    size = f"--height:{figure['height']};--width:{figure.get('width', 'initial')}"
    return tag("div", title, tag("div", box, class_="chart-frame"), class_=classes, style=size)


@html.register
def _figure(figure: Figure) -> Markup:
    return _panels(Panels(figure, columns=1))


@html.register
def _panels(panels: Panels) -> Markup:
    figures = [drawing(chart) for chart in panels.charts]
    style = f"--columns:{panels.columns}"
    return tag("div", *map(_placeholder, figures), embedded(figures), class_="charts", style=style)


def _anchor(name: str) -> str:
    """``lab-cinema``, and ``lab-cinema-2`` for a second copy. Each page has a kernel of its own."""
    _copies[name] += 1
    return f"lab-{name}" if _copies[name] == 1 else f"lab-{name}-{_copies[name]}"


def _links(lab: Session, root: str) -> list[Markup]:
    """Only the site that a lab was written for has the pages that it links to."""
    if os.environ.get("LIVELAB_BOOK_PAGES") != "1":
        return []
    return [
        tag(
            "a",
            link.label,
            href=root + link.address,
            download=link.download and link.address.rpartition("/")[2],
            data_takes_state=link.takes_state,
            data_noresolveinput=True,  # Quarto would look for a notebook among its sources
        )
        for link in lab.links
    ]


@html.register
def _lab(shown: Lab) -> Markup:
    # The holder keeps the lab's place while an exercise borrows it.
    return tag("div", lab_html(shown.session, _anchor(shown.session.name)))


def lab_html(lab: Session, anchor: str, root: str = "") -> Markup:
    """Links start from ``root``. Without one they are left for Quarto to make relative."""
    still = frame(lab)
    presets = {name: frame(Session(lab.definition, lab.preset_changes(name))) for name in lab.presets}
    origin = lab.definition.origin
    # The page cannot rebuild an object that the chapter's code passed in, nor a lab that has no file.
    start = None if lab.own_data or not origin else plain_data(lab.settings.chosen)
    question = lab.definition.QUESTION
    reason = "the controls need JavaScript, in a recent browser"
    if start is None:
        reason = "it was made from data in the chapter’s code" if origin else "its code is not in a file"
    main, others = still["figures"][:1], still["figures"][1:]
    scene = _part(
        "scene",
        tag("p", question, class_="lab-question"),
        _part("tabs", still["tabs"], role="group", aria_label="Figures"),
        _part("figures", *(_placeholder(each, "chart onstage") for each in main), *map(_placeholder, others)),
        _part("veil", tag("p", "What do you expect?"), action_button("Show results", "hide")),
        tag("p", still["sentence"], class_="lab-sentence", aria_live="polite"),
        tag("p", f"A still view: {reason}.", class_="lab-status", role="status"),
    )
    steps = "" if start is None else steps_html(lab)
    cases = (action_button(preset.label, "preset", name) for name, preset in lab.presets.items())
    side = _part(
        "side",
        _part("results", still["values"]),
        tag(
            "fieldset",
            still["controls"],
            class_="lab-controls",
            aria_label="Controls",
            disabled=start is None,
        ),
        _room("presets", "cases", *cases),
    )
    doors = {"steps": steps and TITLE, "cases": "Cases" if presets else ""} | still["doors"]
    foot = _part("foot", _doors(doors), _tools(lab, root))
    rooms = _room("tables", "working", still["tables"]), _room("data", "data", still["data"])
    moves = stored_moves(lab) if lab.moves_stored else None
    stored = {"still": still, "presets": presets, "moves": moves, "vote": lab.vote}
    return tag(
        "div",
        _part("body", _part("bench", scene, steps, side, foot), *rooms),
        tag("p", class_="lab-notice", role="alert"),
        embedded({"origin": origin, "start": start} | stored),
        class_="lab" if lab.vote is None else "lab results-hidden",
        id=anchor,
        data_lab=lab.name,
        data_own_source=bool(origin and "source" in origin),
        data_state="still",
        role="group",
        aria_label=f"Lab: {question}",
    )


def _doors(labels: Mapping[str, str]) -> Markup:
    """The buttons that open the parts which the first view leaves out."""
    door = partial(tag, "button", type="button", data_action="door", aria_expanded="false")
    names = "steps", "working", "data", "cases", "more"
    return _part("doors", *(door(labels[name], value=name, hidden=not labels[name]) for name in names))


def _room(part: str, door: str, *children: str) -> Markup:
    return _part(part, *children, data_room=door, tabindex=-1)


def _tools(lab: Session, root: str) -> Markup:
    items = tag("div", *(action_button(*item) for item in MENU), *_links(lab, root))
    menu = tag("details", tag("summary", "Menu"), items, class_="lab-menu")
    return _part("tools", action_button("Reset", "reset"), action_button("Full screen", "full-screen"), menu)


def _part(name: str, *children: str, **attributes: Any) -> Markup:
    return tag("div", *children, class_=f"lab-{name}", **attributes)


html.register(exercises.lab_exercise)
html.register(exercises.numeric_exercise)
html.register(exercises.code_exercise)
html.register(practice.practice_html)
