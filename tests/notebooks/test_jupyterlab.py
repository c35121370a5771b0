import re
import shutil

import pytest
from playwright.sync_api import expect

from bayeslab import labs
from bayeslab.bundled import bundled
from tests.jupyter import PANEL, assert_draws, jupyterlab_on, run_all, run_new_cell, wait_until_idle

pytestmark = pytest.mark.slow


@pytest.fixture
def jupyterlab(tmp_path):
    shutil.copy(bundled("labs/diagnostic_test.ipynb"), tmp_path)
    with jupyterlab_on(tmp_path / "diagnostic_test.ipynb") as address:
        yield address


def choose(page, path):
    with page.expect_file_chooser() as event:
        page.get_by_role("button", name="Choose a file").click()
    event.value.set_files(path)


def test_a_notebook_in_use(browser, jupyterlab, tmp_path):
    page = browser.new_page(viewport={"width": 1400, "height": 1400})
    page.set_default_timeout(120_000)
    expect.set_options(timeout=60_000)
    page.goto(jupyterlab)
    wait_until_idle(page)
    run_all(page)
    assert_draws(page, labs.diagnostic_test())
    figure = page.locator(".js-plotly-plot").first
    figure.evaluate("(plot) => (plot.dataset.same = 'yes')")

    # Changes that race a figure as it mounts, and values that lie between a slider's steps.
    racing = "for p in (0.3, 0.033, 0.1, 0.02): lab.set(prevalence=p, sensitivity=0.90125); time.sleep(0.1)"
    run_new_cell(page, f"import time\ndisplay(lab)\n{racing}")
    for position in (0, 1):
        assert_draws(page, labs.diagnostic_test(prevalence=0.02, sensitivity=0.90125), position)
    expect(run_new_cell(page, "lab.controls")).to_contain_text("'prevalence': 0.02, 'sensitivity': 0.90125")
    page.locator(".noUi-handle").first.press("End")
    highest = labs.diagnostic_test().session.settings.controls["prevalence"].high
    last = labs.diagnostic_test(prevalence=highest, sensitivity=0.90125)
    assert_draws(page, last)
    expect(figure).to_have_attribute("data-same", "yes")

    own = run_new_cell(page, "labs.cpg()")
    (tmp_path / "small.fasta").write_text(">tiny\n" + "ACGT" * 100)
    # Short lines make it 15 MB, which is over the server's limit for one message.
    (tmp_path / "large.fasta").write_text(">huge\n" + "ACG\r\n" * 3_000_000, newline="")
    for name in ("small.fasta", "small.fasta", "large.fasta"):
        choose(page, tmp_path / name)
        expect(own.locator(".lab-widget")).to_contain_text(name)
        page.get_by_role("button", name="Back to the book’s data").click()
        expect(own.locator(".lab-widget")).not_to_contain_text(name)

    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    page.wait_for_function(
        "document.querySelector('.js-plotly-plot').layout.font.color == 'rgba(228,231,236,1)'"
    )
    colours = page.locator(".lab-label").evaluate_all("all => all.map((one) => getComputedStyle(one).color)")
    assert min(max(map(float, re.findall(r"[\d.]+", colour))) for colour in colours) > 180

    still = page.locator(".lab-still").first
    expect(still.locator("img").first).to_be_attached()
    expect(still).to_be_hidden()
    page.evaluate(f"async () => {{ await {PANEL}.context.save(); await {PANEL}.sessionContext.shutdown(); }}")
    page.reload()
    expect(still.locator("img").first).to_be_visible()
    expect(still).to_contain_text(last.session.view.sentence)
    page.wait_for_function("document.body.textContent.includes('model not found')")
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
