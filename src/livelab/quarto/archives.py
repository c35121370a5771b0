"""Python for the browser: trimmed, compiled to bytecode and compressed, so that it starts in half the time.

Every archive is compressed here, and named ``.bin``, so nothing depends on what a web server compresses or
which types it knows.
"""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from livelab.quarto.cache import HERE, cached, node_packages, run, wheels

Files = Mapping[str, bytes]

NUMPY = "numpy==2.6.0"
ALWAYS = [NUMPY, "lazy-loader==0.6"]
# Fetched when one of their packages is first imported.
READERS = {
    "typesetting": ["markdown-it-py==4.4.0", "mdurl==0.1.2", "latex2mathml==3.81.1"],
    "text": ["charset-normalizer==3.5.3"],
    "workbooks": ["openpyxl==3.1.5", "et-xmlfile==2.0.0"],
}
# What a notebook's kernel adds. The widgets' two halves must agree, so pyproject.toml pins those too.
KERNEL = """
    anywidget==0.11.0 asttokens==3.0.2 comm==0.2.3 executing==2.3.0 ipython==9.19.1
    ipython-pygments-lexers==1.2.0 ipywidgets==8.1.9 matplotlib-inline==0.2.2 micropip==0.11.1
    prompt-toolkit==3.0.53 psygnal==0.17.0 pure-eval==0.2.4 pygments==2.21.1 stack-data==0.6.3
    traitlets==5.16.1 typing-extensions==4.16.0 wcwidth==0.9.6
""".split()  # noqa: SIM905
IN_NOTEBOOKS = [*ALWAYS, *KERNEL, *(pin for pins in READERS.values() for pin in pins)]
UNUSED = r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|a|pxd|ini|pc|map)$|_tests\.|\.data/|/RECORD$"
SELDOM_IN_NUMPY = r"^numpy/(testing|fft|polynomial|linalg/lapack_lite)[./]"
# Networks, processes, consoles, tools and spare copies of built-ins, which a lab seldom imports.
SELDOM_IN_STDLIB = (
    r"^(multiprocessing|_pyrepl|email|xml|xmlrpc|unittest|wsgiref|tomllib|pdb|bdb|pydoc|doctest|mailbox|imaplib"
    r"|smtplib|poplib|ftplib|http|optparse|pickletools|plistlib|configparser|pstats|trace|dbm"
    r"|argparse|_pyio|_pydatetime|urllib|tarfile|ipaddress|_ast_unparse|difflib|calendar|_strptime|uuid"
    r"|modulefinder|mimetypes|wave|tracemalloc|gettext|stringprep|socketserver|compileall|symtable|profile"
    r"|zoneinfo|sqlite3|shlex|runpy|pkgutil|fileinput|cmd|timeit|tabnanny|pyclbr|filecmp|zipapp|netrc)[./]"
)


def pyodide_version() -> str:
    """Its first number is Python's: 314 is 3.14."""
    return str(json.loads((HERE / "package.json").read_bytes())["dependencies"]["pyodide"])


def unzipped(archives: Iterable[Path]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    return files


def matching(files: Files, pattern: str) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if re.search(pattern, name)}


def without(files: Files, pattern: str) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if not re.search(pattern, name)}


def licences(wheel_files: Files) -> dict[str, bytes]:
    """Each wheel's licence texts, or failing those its metadata, which names the licence."""
    texts = {name.partition("-")[0]: text for name, text in matching(wheel_files, r"info/METADATA$").items()}
    found = matching(wheel_files, r"(?i)\.dist-info/.*(licen[sc]e|copying)")
    for package in {name.partition("-")[0] for name in found}:
        texts[package] = b"\n\n".join(matching(found, f"^{package}-").values())
    return texts


def pack(
    files: Files,
    keep: Literal["code", "docstrings", "source"] = "code",
    method: Literal["zstd", "none"] = "zstd",
) -> bytes:
    """The files for ``boot.install``, or with no compression as a zip archive that Python can import from.

    Compressing them as a whole saves a third, and a marshalled dict is unpacked in half a zip's time.
    """
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)

    def make(folder: Path) -> None:
        (folder / "archive").write_bytes(plain.getvalue())
        run(
            "node",
            HERE / "pack.mjs",
            node_packages() / "pyodide/pyodide.mjs",
            folder / "archive",
            keep,
            method,
        )

    recipe = [(HERE / name).read_bytes() for name in ("pack.mjs", "package.json")]
    return (
        cached("packed", [*recipe, f"{keep} {method}".encode(), plain.getvalue()], make) / "archive"
    ).read_bytes()


def gzipped(content: bytes) -> bytes:
    """For what the browser must unpack by itself, before there is a Python."""
    folder = cached(
        "gzip", [content], lambda to: (to / "archive").write_bytes(gzip.compress(content, mtime=0))
    )
    return (folder / "archive").read_bytes()


def interpreter() -> dict[str, bytes]:
    """What every Python in the browser starts from."""
    pyodide = node_packages() / "pyodide"
    return {
        "wasm": gzipped((pyodide / "pyodide.asm.wasm").read_bytes()),
        "glue": gzipped((pyodide / "pyodide.asm.mjs").read_bytes()),
        "stdlib": gzipped(pack(without(_stdlib(), SELDOM_IN_STDLIB), method="none")),
        "numpy": pack(without(_code_of(*ALWAYS), SELDOM_IN_NUMPY)),
    }


def on_demand() -> dict[str, dict[str, bytes]]:
    """The files of each archive that waits until it is imported."""
    seldom = {
        "more-stdlib": matching(_stdlib(), SELDOM_IN_STDLIB),
        "more-numpy": matching(_code_of(*ALWAYS), SELDOM_IN_NUMPY),
    }
    return {**seldom, **{name: _code_of(*requirements) for name, requirements in READERS.items()}}


def modules_in(files: Files) -> list[str]:
    """The outermost modules and packages, by the names under which they are imported."""
    names = {name.partition(".")[0].removesuffix("/__init__") for name in matching(files, r"\.(py|so)$")}
    return sorted(name.replace("/", ".") for name in names if name.rpartition("/")[0] not in names)


def all_licences() -> dict[str, bytes]:
    return licences(unzipped(wheel for each in [ALWAYS, *READERS.values()] for wheel in wheels(*each)))


def _stdlib() -> dict[str, bytes]:
    return unzipped([node_packages() / "pyodide/python_stdlib.zip"])


def _code_of(*requirements: str) -> dict[str, bytes]:
    return without(unzipped(wheels(*requirements)), rf"{UNUSED}|\.dist-info/.*(?<!METADATA)$")
