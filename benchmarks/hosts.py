"""The same changes to each lab in Python, its page and JupyterLab, on random settings and files.

Run ``make book``, then ``python -m benchmarks.hosts [LAB ...]``. Each run draws afresh, unless SEED is set.
In a browser a change is timed from the control to the screen.
"""

import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import nbformat
import numpy as np
from playwright.sync_api import Locator, sync_playwright

from bayeslab import labs
from bayeslab.labs.pooling.counts import MOST_GROUPS
from benchmarks.labs import value_for
from livelab import Choice, Picks, Upload
from livelab.hosts.readout import first_values_html
from livelab.lab.session import Session
from tests.jupyter import PANEL, jupyterlab_on, run_new_cell, wait_until_idle
from tools.browser import launch, serve

BOOK = Path(__file__).resolve().parents[1] / "_book"
SCRIPT = Path(__file__).with_suffix(".js")
SEED = int(os.environ.get("SEED") or random.randrange(10**6))
CHANGES = 8
ROWS = {"small": 200, "large": 50_000}
KERNEL = {"name": "python3", "display_name": "Python 3"}


class Case(NamedTuple):
    """A file or none, then each control's label with its new value, and Python's milliseconds for them."""

    name: str
    file: Path | None
    changes: list[tuple[str, object]]
    in_python: list[float]


def write_file(lab: str, size: str, folder: Path) -> Path:
    rng, rows = np.random.default_rng(SEED), ROWS[size]
    kind, noise = rng.integers(2, size=rows), rng.normal(size=(rows, 5)).cumsum(axis=1)
    labels = np.array(["no", "yes"])[kind]
    columns = {f"x{k}": (20 + noise[:, k] + kind).round(3) for k in range(5)} | {"class": labels}
    if lab == "spam":
        words = rng.zipf(1.3, size=(rows, 12)) % 20_000 + kind[:, None]
        columns = {"label": labels, "text": np.array([" ".join(f"w{w}" for w in row) for row in words])}
    elif lab == "calibration":
        columns = {"forecast": (1 / (1 + np.exp(1 - 2 * kind - noise[:, 0]))).round(4), "outcome": kind}
    elif lab == "pooling":
        trials = rng.integers(20, 2000, size=min(rows // 10, MOST_GROUPS))
        columns = {"successes": rng.binomial(trials, rng.beta(6, 14, len(trials))), "trials": trials}
    lines = [",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]]
    if lab == "cpg":
        lines = [">drawn", *map("".join, rng.choice(list("ACGT"), size=(rows, 60)).tolist())]
    path = folder / f"{lab}-{size}.{'fasta' if lab == 'cpg' else 'csv'}"
    path.write_text("\n".join(lines))
    return path


def case_of(name: str, size: str, file: Path | None) -> Case:
    """Only changes that alter the words or the numbers count, since those tell a browser when to stop."""
    lab, rng = getattr(labs, name)().session, random.Random(SEED)
    case = Case(f"{size} {'file' if file else 'settings'}", file, [], [])
    if file:
        case.in_python.append(milliseconds(lab, {"data": file}))
    for turn in range(5 * CHANGES):
        controls = list(lab.settings.controls.values())
        control, before = controls[turn % len(controls)], lab.settings
        value, words = value_for(control, size, rng), (lab.view.sentence, first_values_html(lab.view))
        if value is None or isinstance(control, Picks) or len(case.changes) == CHANGES:
            continue
        try:
            time = milliseconds(lab, {control.name: value})
        except ValueError:
            continue
        if words == (lab.view.sentence, first_values_html(lab.view)):
            lab.enter(before)
            continue
        case.changes.append((control.label, control.labels[value] if isinstance(control, Choice) else value))
        case.in_python.append(time)
    return case


def milliseconds(lab: Session, changes: dict[str, object]) -> float:
    start = perf_counter()
    lab.apply(changes)
    return 1000 * (perf_counter() - start)


def cases_of(name: str, folder: Path) -> Iterator[Case]:
    takes_file = any(isinstance(c, Upload) for c in getattr(labs, name)().session.settings.controls.values())
    yield from (case_of(name, size, None) for size in ROWS)
    yield from (case_of(name, size, write_file(name, size, folder)) for size in ROWS if takes_file)


def in_browser(lab: Locator, case: Case) -> list[float]:
    lab.locator(".chart-box svg").first.wait_for()
    lab.page.wait_for_timeout(1000)
    times = []
    if case.file:
        lab.evaluate("(lab) => { window.reading = timeFile(lab) }")
        lab.locator("[type=file]").set_input_files(case.file)
        times.append(lab.page.evaluate("reading"))
    return times + lab.evaluate("(lab, changes) => timeChanges(lab, changes)", case.changes)


def report(name: str, case: Case, hosts: list[list[float]]) -> None:
    reading = "".join(f"{times[0]:8.0f}" for times in hosts) if case.file else ""
    changes = [times[bool(case.file) :] or [0] for times in hosts]
    figures = "".join(f"{summary(times):8.0f}" for summary in (median, max) for times in changes)
    slowest = case.changes[np.argmax(changes[1])][0] if case.changes else ""
    print(f"{name:18}{case.name:15}{figures}{reading:24}  {slowest}", flush=True)


def main(names: list[str], folder: Path) -> None:
    print(f"{f'Milliseconds, SEED={SEED}':33}{'median change':>24}{'slowest':>24}{'reading the file':>24}")
    print(f"{'':33}{'  Python    page    nb. ' * 3}  slowest in the page")
    nbformat.write(nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL}), folder / "empty.ipynb")
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        serve({"/": BOOK}) as site,
        jupyterlab_on(folder / "empty.ipynb") as address,
    ):
        page, notebook = (browser.new_page(viewport={"width": 1280, "height": 720}) for _ in range(2))
        for tab in (page, notebook):
            tab.add_init_script(path=SCRIPT)
            tab.set_default_timeout(120_000)
        notebook.goto(address)
        wait_until_idle(notebook)
        for name in names:
            for case in cases_of(name, folder):
                page.goto("about:blank")
                page.goto(f"{site.origin}/labs/{name}.html")
                in_page = in_browser(page.locator("[data-state=live]"), case)
                notebook.evaluate(f"{PANEL}.model.sharedModel.deleteCellRange(0, {PANEL}.model.cells.length)")
                cell = run_new_cell(notebook, f"from bayeslab import labs\nlabs.{name}()")
                report(name, case, [case.in_python, in_page, in_browser(cell.locator(".lab-widget"), case)])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(sys.argv[1:] or labs.__all__, Path(scratch))
