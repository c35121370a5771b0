"""Choosing the host: the page or print while Quarto renders, and otherwise the notebook.

Each is imported when first needed, since a page has no ipywidgets and a notebook need have no kaleido.
"""

import json
import os
from pathlib import Path
from typing import Any

from livelab.base.shown import Form, Shown
from livelab.lab.lab import Lab


def display(shown: Shown, form: Form) -> Any:
    if form == "svg" or form == "png":
        from livelab.hosts.print.saving import image

        return image(shown, form)
    render = os.environ.get("QUARTO_EXECUTE_INFO")
    if form == "widget" or not render:
        from livelab.hosts.notebook import bundles

        return {"widget": bundles.widget, "output": bundles.output, "cell": bundles.show_in_cell}[form](shown)
    if form == "cell":
        # This is how IPython is told to ask for the output instead.
        raise NotImplementedError
    # Markdown, since an HTML output makes Quarto load RequireJS and jQuery from another host.
    is_shipped_lab = (
        isinstance(shown, Lab) and shown.session.definition.shipped and not shown.session.own_data
    )
    shortcode = "{{< livelab python >}}" if is_shipped_lab else "{{< livelab >}}"
    return {"text/markdown": f"{_markdown(shown, Path(render))}\n{shortcode}\n"}


def _markdown(shown: Shown, render: Path) -> str:
    # Quarto looks for extensions in a document's folder and those above it.
    if not any((folder / "_extensions/livelab").is_dir() for folder in (Path.cwd(), *Path.cwd().parents)):
        raise RuntimeError("This Quarto project lacks the labs' extension. In it, run: bayeslab quarto .")
    target = json.loads(render.read_bytes())["format"]["identifier"]["base-format"]
    if target in ("html", "revealjs"):
        from livelab.hosts.page import still

        return still.markdown(shown)
    if target == "typst":
        from livelab.hosts.print import blocks

        return blocks.markdown(shown)
    raise RuntimeError(f"Labs and charts show in the formats html, revealjs and typst, not in {target}.")
