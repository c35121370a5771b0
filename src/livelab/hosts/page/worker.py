"""The Python end of the page's worker: what the reader did comes in, and a frame goes out, both as JSON."""

import json
from collections.abc import Callable
from typing import Any

from livelab.hosts.page.address import follow_address, write_address
from livelab.hosts.page.frame import frame
from livelab.lab.chooser import choosers
from livelab.lab.definition import Definition
from livelab.lab.session import Session

_open: dict[str, Session] = {}


def update(request_json: str, read_file: Callable[[int], Any]) -> str:
    request = json.loads(request_json)
    if request["id"] not in _open:
        try:
            _open[request["id"]] = Session(Definition.from_origin(request["origin"]), request["start"])
        except ValueError as error:
            return json.dumps({"failure": str(error)})
    lab = _open[request["id"]]
    if "needs" in request:
        from livelab.exercises.lab_exercise import unmet

        return json.dumps({"hint": unmet(lab, request["needs"])})
    notices = []
    for index, event in enumerate(request["events"]):
        try:
            if event["action"] == "file":
                event["content"] = read_file(index).to_bytes()
            notices.append(apply(lab, event))
        except Exception as error:
            notices.append(lab.notice(error, typing=event.get("typing", False)))
    notice = " ".join(filter(None, notices))
    answer = frame(lab, request.get("unseen", ())) | {"address": write_address(lab), "notice": notice}
    return json.dumps(answer, allow_nan=False, separators=(",", ":"))


def apply(lab: Session, event: dict[str, Any]) -> str:
    name, value = event.get("name", ""), event.get("value", "")
    control, chooser = lab.settings.controls.get(name), choosers(lab).get(name)
    match event["action"]:
        case "address":
            return follow_address(lab, value)
        case "preset" if value in lab.presets:
            lab.choose_preset(value)
        case "case":
            lab.show_case(value)
        case "drag":
            lab.apply({name: number for name, number in value.items() if name in lab.settings.controls})
        case "reset":
            lab.reset()
        case "press":
            lab.press(value)
        case "click":
            lab.click(value)
        case "file" if chooser:
            chooser.choose(value, event["content"])
        case "overrule" if chooser:
            chooser.overrule(event["overrule"], value)
        case "chooser" if chooser:
            chooser.press(value)
        case "set" if control:
            lab.apply({name: control.read(value)})
        case "pick" if control:
            others = [pick for pick in lab.settings.values[name] if pick != value]
            lab.apply({name: [*others, value] if event["picked"] else others})
    return ""


def attempt(request_json: str) -> str:
    from livelab.exercises.attempt import judge

    request = json.loads(request_json)
    return json.dumps(judge(request["code"], request["cases"])._asdict())
