"""Working a notebook in a browser, in JupyterLite and JupyterLab alike."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from livelab import Chart

PANEL = "jupyterapp.shell.currentWidget"
DRAWN = """() => [...document.querySelectorAll(".lab-widget")].map((lab) =>
  [...lab.querySelectorAll(".js-plotly-plot")].map((plot) =>
    plot.data?.map((trace) => [trace.x, trace.y])))"""


@contextmanager
def jupyterlab_on(notebook):
    """The notebook's address, in a JupyterLab that reads none of the user's settings."""
    folder = notebook.parent
    private = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    settings = folder / "CONFIG/lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}')
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.expose_app_in_browser=True",
    ]
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options, *offline]
    with subprocess.Popen(command, cwd=folder, env=os.environ | private) as server:
        try:
            while not list(folder.glob("RUNTIME/jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.2)
            details = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())
            yield f"{details['url']}lab/tree/{notebook.name}?token={details['token']}"
        finally:
            server.terminate()


def wait_until_idle(page):
    page.wait_for_function(
        f"window.{PANEL.replace('.', '?.')}?.sessionContext?.kernelDisplayStatus == 'idle'"
    )


def sources(page):
    return page.evaluate(f"[...{PANEL}.model.cells].map((cell) => cell.sharedModel.source)")


def set_source(page, position, source):
    page.evaluate(
        f"([n, text]) => {PANEL}.model.cells.get(n).sharedModel.setSource(text)", [position, source]
    )


def run_new_cell(page, code):
    """Add a cell at the end, start it, and return its output area."""
    page.evaluate(
        f"""(source) => {{
          const {{ content, model }} = {PANEL};
          model.sharedModel.addCell({{ cell_type: "code", source }});
          content.activeCellIndex = model.cells.length - 1;
          jupyterapp.commands.execute("notebook:run-cell");
        }}""",
        code,
    )
    return (
        page.locator(".jp-CodeCell").nth(page.locator(".jp-CodeCell").count() - 1).locator(".jp-OutputArea")
    )


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


def assert_draws(page, lab, position=0):
    """Wait until the lab at that position in the notebook shows what ``lab`` does."""
    figures = [chart.to_plotly()["data"] for chart in lab.figures if isinstance(chart, Chart)]
    wanted = [[[trace.get("x"), trace.get("y")] for trace in data] for data in figures]
    rounded = "(value) => JSON.stringify(value, (_, x) => (typeof x == 'number' ? +x.toPrecision(4) : x))"
    same = f"(wanted) => ({rounded})(({DRAWN})()[{position}]) == ({rounded})(JSON.parse(wanted))"
    page.wait_for_function(same, arg=json.dumps(wanted))
    expect(page.locator(".lab-widget .lab-sentence").nth(position)).to_have_text(lab.session.view.sentence)
