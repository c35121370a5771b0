"""What keeps a page quick, by counting work and never by timing it."""

import json
import re

import pytest
from playwright.sync_api import expect

from bayeslab import labs
from livelab.hosts.page.frame import frame
from tests.browser.using import open_doors, show_figure

pytestmark = [pytest.mark.book, pytest.mark.slow]

HALL = {"viewport": {"width": 1280, "height": 720}}
# Each value is set as the last one's answer arrives, so that any machine is in a hurry.
DRAG = """async (lab, { name, values }) => {
  const box = lab.querySelector(`[type=number][data-control=${name}]`);
  const [post, requests] = [MessagePort.prototype.postMessage, []];
  let hear;
  MessagePort.prototype.postMessage = function (request) {
    requests.push(request);
    this.addEventListener("message", () => hear(), { once: true });
    post.call(this, request);
  };
  for (const value of values) {
    box.value = value;
    box.dispatchEvent(new Event("change", { bubbles: true }));
    await new Promise((resolve) => (hear = resolve));
  }
  while (lab.ariaBusy) await new Promise(requestAnimationFrame);
  MessagePort.prototype.postMessage = post;
  return requests.map(({ unseen }) => unseen);
}"""
SHOWN = """(lab, { tables, svg }) => {
  const parsed = (html) => Object.assign(document.createElement("div"), { innerHTML: html }).textContent;
  const shows = (part, html) => lab.querySelector(part).textContent === parsed(html);
  return shows(".lab-tables", tables) && shows(".chart-box", svg);
}"""
ADD_AND_MEASURE = """() => {
  for (const holder of document.querySelectorAll("body, .chart-box, .lab-results")) {
    holder.appendChild(document.createElement("i")).getBoundingClientRect();
  }
}"""


def test_what_a_drag_leaves_out_is_there_when_the_hand_rests(reader):
    page = reader.open("labs/cinema.html", **HALL)
    lab = reader.lab("cinema")
    show_figure(lab, 1).locator(".main-svg").first.wait_for()
    unseen = lab.evaluate(DRAG, {"name": "prior_man", "values": [0.2, 0.3, 0.4, 0.9]})
    assert unseen == [[], *[["tables", 0]] * 3, []]
    show_figure(open_doors(lab, "working"), 0)
    expected = frame(labs.cinema(prior_man=0.9).session)
    expect(lab.locator(".chart-box").first).to_have_attribute(
        "aria-label", expected["figures"][0]["description"]
    )
    page.wait_for_function(
        f"([lab, wanted]) => ({SHOWN})(lab, wanted)",
        arg=[lab.element_handle(), {"tables": expected["tables"], "svg": expected["figures"][0]["svg"]}],
    )
    expect(page).to_have_url(re.compile(r"prior_man=0\.9&"))
    # The working is now in sight. A refusal in the middle of a drag outlasts the frame that follows it.
    assert lab.evaluate(DRAG, {"name": "prior_man", "values": [0.5, 7]}) == [[], [1], []]
    expect(lab.locator(".lab-notice")).to_contain_text("must be a number from")
    reader.assert_clean()


def test_a_sentence_that_shrinks_again_does_not_move_the_figure(reader):
    reader.hold_python()
    page = reader.open("labs/cinema.html", **HALL)
    page.evaluate("() => document.fonts.ready")
    lab, heights = reader.lab("cinema", "loading"), []
    for words in (5, 120, 5):
        lab.locator(".lab-sentence").evaluate(
            "(it, words) => (it.textContent = 'word '.repeat(words))", words
        )
        page.evaluate("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }")
        heights.append(lab.locator(".chart-box").first.bounding_box()["height"])
    assert heights[0] > heights[1] == heights[2]


@pytest.mark.parametrize("path", ["chapters/06-gaussian-classifiers.html", "index.html"])
def test_a_new_element_does_not_restyle_the_page(reader, browser, path):
    """plotly.js adds one, and measures it, for each label of a chart. One loose :has() is enough for this."""
    reader.hold_python()
    page = reader.open(path)
    page.evaluate("() => document.fonts.ready")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(ADD_AND_MEASURE)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [
        event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"
    ]
    assert 0 < max(restyled) < 300


def test_python_starts_before_the_pages_script_and_only_where_there_is_a_lab(reader, book):
    reader.open("appendices/glossary.html").wait_for_load_state("networkidle")
    assert not [path for path in reader.site.requests if "/python-" in path]
    reader.site.held = "/livelab/livelab-" + next(book.glob("site_libs/*/livelab/livelab-*.js")).name[8:]
    address = reader.page.url.replace("appendices/glossary", "chapters/02-bayes-rule")
    reader.page.goto(address, wait_until="commit")
    expect(reader.page.locator("#lab-cinema")).to_have_attribute("data-state", "still")
    for _ in range(300):
        if has_begun := any("/python-numpy" in path for path in reader.site.requests):
            break
        reader.page.wait_for_timeout(100)
    assert has_begun
    reader.site.release.set()
    reader.lab("cinema")
    assert sum("/python-numpy" in path for path in reader.site.requests) == 1
    reader.assert_clean()
