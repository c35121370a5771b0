"""A lab's controls and buttons as native form elements."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache, singledispatch
from itertools import groupby
from typing import Any

from livelab.base.errors import LabError
from livelab.base.formats import plain
from livelab.controls.kinds import Choice, Control, Moves, Picks, Slider, Text, Toggle
from livelab.hosts.markup import Markup, join, tag, tint
from livelab.lab.session import Session
from livelab.lab.view import Button, Play, first_and_rest

# A Play that is slower than this goes through steps that are worth taking one at a time.
_STEPWISE_SECONDS = 0.3


def form_html(lab: Session) -> Markup:
    settings, buttons = lab.settings, lab.view.buttons

    def fields(controls: Sequence[Control]) -> Iterator[Markup]:
        for control in controls:
            value = settings.values[control.name]
            yield tag("div", field(control, value), data_key=control.name, style=tint(control.colour))

    first, rest = first_and_rest(settings.controls.values())
    played = [control for control in settings.controls.values() if isinstance(control, Moves)]
    more = *fields(rest), *_buttons([button for button in buttons if button.advanced], "more buttons")
    return join(
        [
            *fields([*first, *played]),
            *_buttons([button for button in buttons if not button.advanced], "buttons"),
            tag("div", *more, class_="lab-more", data_key="more controls", data_room="more", tabindex=-1),
        ]
    )


def more_label(lab: Session) -> str:
    """What the way to the remaining controls is called, if there are any. None of them may act unseen."""
    _, rest = first_and_rest(lab.settings.controls.values())
    if not rest and not any(button.advanced for button in lab.view.buttons):
        return ""
    changed = sum(lab.settings.values[control.name] != control.default for control in rest)
    return "More controls" + f" ({changed} changed)" * bool(changed)


def _input(**attributes: Any) -> Markup:
    # Otherwise a reload restores the old values beside the still view's numbers.
    return tag("input", autocomplete="off", **attributes)


@singledispatch
def field(control: Control, value: Any) -> Markup:
    raise LabError(f"A page cannot show {control.name!r}: it knows no control {type(control).__name__}.")


@field.register
def _moves(control: Moves, value: object) -> Markup:
    return tag("input", type="hidden", name=control.name, value=control.spell(value))


@field.register(Slider)
@lru_cache(maxsize=64, typed=True)  # a drag moves one or two, and each frame has them all
def _slider(control: Slider, value: float) -> Markup:
    has_plain_track = control.track and not control.log
    # A value that was typed is shown as it is, and a computed one to four digits.
    shown = control.spell(value if control.whole or float(f"{value:.7g}") == value else float(plain(value)))
    if 1e-9 <= abs(value) < 1:
        shown = f"{Decimal(shown):f}"  # 0.00001, as a person would write it
    box = _input(
        type="number",
        name=None if has_plain_track else control.name,
        data_control=control.name,
        value=shown,
        style=f"--digits:{len(shown)}",
        min=control.low,
        max=control.high,
        step=1 if control.whole else "any",
    )
    row = tag("label", tag("span", control.label), box, class_="lab-number")
    if not control.track:
        return row
    ends = (control.low, control.high, value)
    low, high, position = map(math.log10, ends) if control.log else ends
    track = _input(
        type="range",
        name=control.name if has_plain_track else None,
        data_control=control.name,
        data_log=control.log,
        min=low,
        max=high,
        step=control.step,
        value=position,
        aria_label=control.label,
        aria_valuetext=shown,
    )
    return join([row, track])


@field.register
def _choice(control: Choice, value: object) -> Markup:
    options = (
        tag("option", label, value=control.spell(option), selected=option == value)
        for option, label in control.labels.items()
    )
    own = tag("option", "your own", selected=True) if control.is_own(value) else ""
    menu = tag("select", own, *options, name=control.name, data_control=control.name, autocomplete="off")
    return tag("label", tag("span", control.label), menu, class_="lab-choice")


@field.register
def _picks(control: Picks, value: list) -> Markup:  # type: ignore[type-arg]
    boxes = (
        tag(
            "label",
            _input(
                type="checkbox", name=control.name, data_picks=True, value=option, checked=option in value
            ),
            label,
            data_key=f"{control.name} {option}",
        )
        for option, label in control.labels.items()
    )
    return tag("fieldset", tag("legend", control.label), tag("div", *boxes, class_="lab-picks"))


@field.register
def _toggle(control: Toggle, value: bool) -> Markup:
    box = _input(type="checkbox", name=control.name, data_control=control.name, checked=value)
    return tag("label", box, control.label, class_="lab-toggle")


@field.register
def _text(control: Text, value: str) -> Markup:
    box = tag(
        "textarea",
        "\n" * value.startswith("\n") + value,  # HTML drops one opening line break
        name=control.name,
        data_control=control.name,
        rows=3,
        spellcheck="false",
        autocomplete="off",
        class_="monospace" if control.monospace else None,
    )
    return tag("label", tag("span", control.label), box, class_="lab-text")


def _buttons(buttons: Sequence[Button], key: str) -> Iterator[Markup]:
    return (
        tag(
            "fieldset",
            tag("legend", heading) if heading else "",
            tag("div", *map(_button, group), class_="lab-buttons"),
            data_key=f"{key} {index}",
        )
        for index, (heading, group) in enumerate(groupby(buttons, lambda button: button.group))
    )


def _button(button: Button) -> Markup:
    # Not ``disabled``, which would throw a keyboard user's focus out of the lab.
    idle = None if button.changes else "true"
    common = {"type": "button", "value": button.name, "aria_disabled": idle}
    if not isinstance(button, Play):
        return tag("button", button.label, data_action="press", **common)
    faces = (tag("span", tag("span", "Play: ", class_="lab-unseen"), button.label), tag("span", "Pause"))
    moved = " ".join(button.changes or ())
    return tag(
        "span",
        tag("button", *faces, data_action="play", data_seconds=button.seconds, data_moves=moved, **common),
        tag("button", "Step", data_action="press", aria_label=f"Step: {button.label}", **common),
        class_="lab-play",
        data_sweeps=button.seconds < _STEPWISE_SECONDS,
    )
