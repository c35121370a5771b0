"""The runtime: all that a page with labs loads, in one folder, under names that change with the contents."""

import json
import sysconfig
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from livelab.base import palette
from livelab.quarto import archives
from livelab.quarto.cache import HERE, digest, node_packages, run

WEB = HERE.parent / "web"
PLOTLY = "plotly.js-cartesian-dist-min/plotly-cartesian.min.js"
# The parts of livelab that never run in a browser's Python, and those that run only in its notebooks.
NOT_IN_BROWSER = r"^livelab/(quarto|hosts/print)/"
NOT_IN_PAGE = r"^livelab/(web|hosts/notebook)/"
# A page fetches a package's questions when it first needs new numbers.
QUESTIONS = r"^\w+/questions/"


@dataclass(frozen=True)
class Shipment:
    """The packages whose labs a page can show, by their paths in a wheel. ``data`` waits until it is read."""

    code: Mapping[str, Path]
    data: Mapping[str, Path]

    def files(self) -> dict[str, bytes]:
        files = {name: path.read_bytes() for name, path in self.code.items()}
        folders = {f"{PurePosixPath(name).parent}/": b"" for name in self.data}
        return archives.without(files, NOT_IN_BROWSER) | folders


def publish(folder: Path, stem: str, suffix: str, content: bytes) -> str:
    name = f"{stem}-{digest(content)}{suffix}"
    (folder / name).write_bytes(content)
    return name


def bundle(entry: Path, *options: str, assets: Path | None = None) -> bytes:
    """One file from a script or a style sheet and its imports. Fonts that it names go to ``assets``."""
    packages = node_packages()
    with TemporaryDirectory() as folder:
        common = ["--bundle", "--minify", "--log-level=warning", "--loader:.py=text", f"--outdir={folder}"]
        aliases = [f"--alias:{name}=./{name}" for name in ("morphdom", "pyodide")]
        run("node", packages / "esbuild/bin/esbuild", entry, *common, *aliases, *options, folder=packages)
        if assets:
            for font in Path(folder).glob("*.woff2"):
                (assets / font.name).write_bytes(font.read_bytes())
        return Path(folder, entry.name).read_bytes()


def worker_script(entry: Path, names: Mapping[str, Any]) -> bytes:
    """A module that starts Python from the files in ``names``. Pyodide's parts for Node.js are left out."""
    only_in_node = ["--external:node:*", "--external:ws"]
    return bundle(entry, "--format=esm", *only_in_node, f"--define:RUNTIME={json.dumps(names)}")


def build_runtime(folder: Path, shipment: Shipment) -> dict[str, Any]:
    """Fill ``folder``, and return the names of what is in it."""

    def binary(stem: str, content: bytes) -> str:
        return publish(folder, stem, ".bin", content)

    python: dict[str, Any] = {
        part: binary(f"python-{part}", data) for part, data in archives.interpreter().items()
    }
    python["modules"] = {}
    code = archives.without(shipment.files(), NOT_IN_PAGE)
    for name, files in (archives.on_demand() | {"questions": archives.matching(code, QUESTIONS)}).items():
        python["modules"] |= dict.fromkeys(archives.modules_in(files), binary(name, archives.pack(files)))
    python["data"] = {
        name: binary(path.name, archives.gzipped(path.read_bytes())) for name, path in shipment.data.items()
    }
    packages = binary("packages", archives.pack(archives.without(code, QUESTIONS)))
    plotly = (node_packages() / PLOTLY).read_bytes()
    for_page = {
        "worker": publish(
            folder, "worker", ".js", worker_script(WEB / "worker.js", python | {"packages": packages})
        ),
        "plotly": binary("plotly", archives.gzipped(plotly)),
        "plainPlotly": publish(folder, "plotly", ".js", plotly),
        "dark": palette.dark_forms(),
    }
    # Classic scripts, since a module would not load from file:// to say why Python cannot.
    options = "--format=iife", f"--define:RUNTIME={json.dumps(for_page)}"
    _copy_licences(folder)
    return {
        "early": publish(folder, "early", ".js", bundle(WEB / "early.js", *options)),
        "script": publish(folder, "livelab", ".js", bundle(WEB / "book.js", *options)),
        "styles": publish(folder, "livelab", ".css", _colour_variables() + bundle(WEB / "page.css")),
        "plotly": for_page["plotly"],
        "python": python,
    }


def _colour_variables() -> bytes:
    names = ("BLUE", "ORANGE", "GREEN", "GREY", "INK", "PAPER", "RULE")
    light, dark = (
        "".join(f"--{name.lower()}:rgb{getattr(palette, name)[theme]};" for name in names) for theme in (0, 1)
    )
    return f":root{{{light}}}.quarto-dark{{{dark}}}".encode()


def _copy_licences(folder: Path) -> None:
    texts = archives.all_licences()
    for package in json.loads((HERE / "package.json").read_bytes())["dependencies"]:
        # Pyodide's package lacks its licence file.
        source = (
            HERE / "pyodide.LICENSE.txt" if package == "pyodide" else node_packages() / package / "LICENSE"
        )
        texts[package] = source.read_bytes()
    texts["python"] = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_bytes()
    for package, text in texts.items():
        (folder / f"licence-{package}.txt").write_bytes(text)
