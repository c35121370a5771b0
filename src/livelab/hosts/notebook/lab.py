"""A lab as a tree of widgets."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

import ipywidgets as widgets

from livelab.controls.kinds import Control
from livelab.hosts.markup import tag
from livelab.hosts.notebook.chooser import ChooserWidget
from livelab.hosts.notebook.controls import Field, field
from livelab.hosts.notebook.figures import Figures
from livelab.hosts.notebook.parts import STYLE, WRAPPING, button, styled
from livelab.hosts.notebook.player import Player
from livelab.hosts.notebook.steps import Steps
from livelab.hosts.readout import first_values_html, working_html
from livelab.lab.chooser import choosers
from livelab.lab.session import Session
from livelab.lab.view import Button, Play, first_and_rest


class LabWidget:
    """Keeps a tree of widgets and a lab in step, whichever of the two is changed."""

    def __init__(self, lab: Session) -> None:
        self.lab = lab
        self.fields: dict[str, Field] = {}
        self.choosers: dict[str, ChooserWidget] = {}
        self.button_rows: dict[tuple[object, ...], Any] = {}
        self.showing = False
        self.figures = Figures(partial(self.act, lab.click), partial(self.act, self.drag))
        self.notice, self.sentence, self.results, self.tables = (widgets.HTML() for _ in range(4))
        self.presets = [
            button(label, partial(self.act, lab.choose_preset, name))
            for name, label in lab.preset_labels.items()
        ]
        self.reset = button("Reset", partial(self.act, self.start_again))
        self.cases = widgets.HBox(layout=WRAPPING)
        self.controls = widgets.VBox(layout={"width": "260px", "flex": "none", "margin": "6px 12px 0 0"})
        self.more = widgets.Accordion([widgets.VBox()], selected_index=None)
        self.more.set_title(0, "More controls")
        self.steps = [Steps(lab, partial(self.act, lab.show_case))] if lab.experiments else []
        view = widgets.VBox(
            [self.notice, self.sentence, self.figures, self.results],
            layout={"flex": "1 1 300px", "min_width": "0"},
        )
        question = widgets.HTML(STYLE + styled(tag("p", lab.definition.QUESTION, class_="lab-question")))
        body = widgets.HBox([self.controls, view], layout=WRAPPING)
        self.foot = widgets.VBox()
        self.box = widgets.VBox([question, self.cases, body, self.foot], layout={"max_width": "860px"})
        self.box.add_class("lab-widget")
        lab.watchers.append(self.show)
        self.show()

    def act(self, action: Callable[..., object], *arguments: Any) -> None:
        """Do what the reader asked. A refusal becomes a notice, as nobody would see an exception."""
        if self.showing:
            return
        try:
            action(*arguments)
        except ValueError as error:
            # A notebook's boxes report each keystroke, and never that the reader has left them.
            notice = self.lab.notice(error, typing=True)
            self.notice.value = styled(tag("p", notice, class_="lab-notice"))

    def show(self) -> None:
        view = self.lab.view
        # The results go first, since a control that has changed its options is dozens of new widgets.
        self.figures.show(view.figures, self.lab.settings)
        self.notice.value = ""
        self.sentence.value = styled(tag("p", view.sentence, class_="lab-sentence"))
        self.results.value = styled(first_values_html(view))
        self.tables.value = styled(working_html(view))
        self.showing = True
        try:
            first, rest = first_and_rest(self.lab.settings.controls.values())
            self.show_fields([*first, *rest])
            folded = self.more.children[0].children = [
                *(self.fields[control.name].box for control in rest),
                *self.show_buttons([each for each in view.buttons if each.advanced]),
            ]
            self.controls.children = [
                *(self.fields[control.name].box for control in first),
                *self.show_buttons([each for each in view.buttons if not each.advanced]),
                *([self.more] if folded else []),
                *([] if self.lab.own_data else self.steps),
            ]
            self.show_choosers()
        finally:
            self.showing = False
        self.cases.children = [*(self.presets if self.lab.presets else []), self.reset]

    def show_choosers(self) -> None:
        self.choosers = {
            name: self.choosers.get(name) or ChooserWidget(chooser, self.act)
            for name, chooser in choosers(self.lab).items()
        }
        for widget in self.choosers.values():
            widget.show()
        self.foot.children = [self.tables, *(widget.box for widget in self.choosers.values())]

    def show_fields(self, controls: Sequence[Control]) -> None:
        settings, earlier = self.lab.settings, self.fields
        self.fields = {}
        for control in controls:
            name = control.name
            is_same = name in earlier and earlier[name].serves(control)
            self.fields[name] = earlier[name] if is_same else field(control, partial(self.change, name))
            self.fields[name].show(settings.values[name])

    def change(self, name: str, value: Callable[[], Any]) -> None:
        self.act(lambda: self.lab.apply({name: value()}))

    def start_again(self) -> None:
        self.lab.reset()
        for steps in self.steps:
            steps.send({"reset": True})

    def drag(self, values: dict[str, float]) -> None:
        """A move may arrive after its slider has gone."""
        self.lab.apply({name: value for name, value in values.items() if name in self.fields})

    def button(self, wanted: Button) -> Any:
        press = partial(self.act, self.lab.press, wanted.name)
        return Player(wanted, press) if isinstance(wanted, Play) else button(wanted.label, press)

    def show_buttons(self, buttons: Sequence[Button]) -> list[Any]:
        rows = []
        for heading, group in groupby(buttons, lambda each: each.group):
            members = list(group)
            key = (heading, *((each.name, each.label) for each in members))
            if key not in self.button_rows:
                row = [self.button(each) for each in members]
                self.button_rows[key] = widgets.VBox(
                    [widgets.Label(heading), widgets.HBox(row, layout=WRAPPING)]
                )
            for widget, each in zip(self.button_rows[key].children[1].children, members, strict=True):
                widget.disabled = not each.changes
            rows.append(self.button_rows[key])
        return rows
