"""HTML in which text stays text: every string is escaped unless it is already ``Markup``."""

import json
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

from livelab.base.palette import Colour


class Markup(str):
    """HTML that is safe as it stands."""


def join(parts: Iterable[str]) -> Markup:
    return Markup("".join([part if isinstance(part, Markup) else escape(part) for part in parts]))


def tag(element: str, /, *children: str, **attributes: Any) -> Markup:
    """An element. Underscores in attributes become hyphens; those that are None or False are left out.

    >>> tag("p", "a < b", class_="note", hidden=False)
    '<p class="note">a &lt; b</p>'
    """
    start = element
    for name, value in attributes.items():
        if value is not None and value is not False:
            start += _attribute(name, True if value is True else str(value))
    return Markup(f"<{start}>" if element in ("input", "img") else f"<{start}>{join(children)}</{element}>")


@lru_cache(maxsize=1024)  # most are the same in every frame of a drag
def _attribute(name: str, text: str | bool) -> str:
    return f" {name.rstrip('_').replace('_', '-')}" + (f'="{escape(text)}"' if isinstance(text, str) else "")


def embedded(data: Any) -> Markup:
    """Data for the page's script."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return tag("script", Markup(text.replace("<", "\\u003c")), type="application/json")


def tint(colour: Colour | None) -> str | None:
    """An inline style from which the style sheet picks the theme's form of the colour."""
    return colour and f"--light:rgb{colour.light};--dark:rgb{colour.dark}"


def action_button(label: str, action: str, value: str | None = None) -> Markup:
    return tag("button", label, type="button", data_action=action, value=value)
