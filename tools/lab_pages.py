"""Each lab on a page of its own, ``labs/NAME.html``, for a projector or an iframe."""

import json
import os
import re
from html import escape
from pathlib import Path
from string import Template

from bayeslab import labs
from livelab.hosts.page.still import lab_html
from livelab.lab.session import Link

ROOT = Path(__file__).resolve().parents[1]
# Where Quarto puts the extension's files, so that a reader's cache serves the chapters and these pages alike.
RUNTIME = "site_libs/quarto-contrib/livelab"


def lab_page(lab_markup: str, question: str) -> str:
    names = json.loads((ROOT / "_extensions/livelab/runtime.json").read_bytes())
    fonts = re.findall(r"runtime/book-\w+\.css", (ROOT / ".cache/head.html").read_text())[0]
    fields = {
        "script": f"{RUNTIME}/{names['script']}",
        "early": f"{RUNTIME}-early/{names['early']}",
        "styles": f"{RUNTIME}/{names['styles']}",
        "fonts": fonts,
    }
    template = (ROOT / "theme/lab-page.html").read_text(encoding="utf-8")
    return Template(template).substitute(fields, question=escape(question), lab=lab_markup)


def write_lab_pages(folder: Path, chapters: dict[str, dict[str, str]]) -> None:
    os.environ["LIVELAB_BOOK_PAGES"] = "1"
    for name in labs.__all__:
        lab = getattr(labs, name)().session
        lab.links = [link for link in lab.links if not link.takes_state]
        if name in chapters:
            lab.links.insert(
                0, Link("Chapter", f"/{chapters[name]['href'].partition('#')[0]}", takes_state=True)
            )
        page = lab_page(lab_html(lab, f"lab-{name}", root=".."), lab.definition.QUESTION)
        (folder / f"{name}.html").write_text(page, encoding="utf-8")
