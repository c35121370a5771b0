"""Each chapter's deck, as a lecture hall sees it."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.conftest import SUB_PATH, Reader
from tools.browser import serve

pytestmark = [pytest.mark.book, pytest.mark.slow]

HALL = {"viewport": {"width": 1280, "height": 720}}
CHAPTERS = sorted(path.stem for path in Path(__file__).parents[2].glob("chapters/*.qmd"))
# Sub- and superscripts aside, since they are small by design.
FAULTS = """async (index) => {
  Reveal.slide(index, 0, 0);
  const slide = Reveal.getCurrentSlide(), faults = [];
  const frame = () => new Promise(requestAnimationFrame);
  const isWaiting = (note) => note.checkVisibility({ visibilityProperty: true });
  do await frame(); while ([...slide.querySelectorAll(".chart-box > p")].some(isWaiting));
  await document.fonts.ready;
  await frame();
  for (const part of [slide, ...slide.querySelectorAll(".exhibit, .lab")]) {
    const excess = Math.max(part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight);
    if (excess > 2) faults.push(`it overflows by ${excess} px`);
  }
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const words = texts.currentNode.data.trim(), holder = texts.currentNode.parentElement;
    if (!words || holder.closest(".katex .katex-html *, .katex-mathml, sub, sup, .lab-unseen")) continue;
    if (!holder.checkVisibility({ visibilityProperty: true })) continue;
    const drawn = holder.closest("svg"), matrix = drawn && holder.getScreenCTM();
    const size = parseFloat(getComputedStyle(holder).fontSize) * (drawn ? Math.hypot(matrix.a, matrix.b) : 1);
    if (size < 19.5) faults.push(`“${words.slice(0, 30)}” is ${size.toFixed(1)} px`);
  }
  return faults.slice(0, 3);
}"""


def faults_of(page):
    page.wait_for_function("window.Reveal?.isReady()")
    for index in range(page.evaluate("Reveal.getTotalSlides()")):
        yield page.evaluate(FAULTS, index)


@pytest.fixture(scope="module")
def hall(book, browser):
    with serve({SUB_PATH: book}) as site:
        reader = Reader(browser, site)
        reader.hold_python()
        reader.open("theme/icon.svg", **HALL)
        yield reader
        reader.page.context.close()


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_deck_is_a_lecture_long_and_can_be_read_from_the_back(hall, book, chapter):
    hall.page.goto(f"{hall.site.origin}{SUB_PATH}slides/{chapter}.html")
    faults = dict(enumerate(faults_of(hall.page), start=1))
    assert 15 <= len(faults) <= 25
    assert {number: found for number, found in faults.items() if found} == {}
    hall.assert_clean()
    page = (book / f"chapters/{chapter}.html").read_text(encoding="utf-8")
    assert f'href="../slides/{chapter}.html"' in page and 'class="slide"' not in page


def test_a_prediction_is_put_then_answered_then_tried(reader):
    page = reader.open("slides/09-minimum-risk.html", **HALL)
    page.wait_for_function("window.Reveal?.isReady()")
    page.evaluate("Reveal.slide(Reveal.getIndices(document.querySelectorAll('.prediction')[1]).h)")
    slide = page.locator(".prediction.present")
    question = slide.locator(".asked").inner_text()
    expect(slide.locator(".answer")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(slide.locator(".answer")).to_be_visible()
    slide.get_by_role("button", name="Try it in the lab").click()
    lab = reader.lab("risk")
    expect(lab.locator(".lab-asked:visible")).to_have_text(question)
    expect(lab.locator(".lab-sentence")).to_be_hidden()
    reader.assert_clean()


def test_a_slide_holds_back_the_predictions_that_it_asks(book):
    deck = BeautifulSoup((book / "slides/09-minimum-risk.html").read_text(encoding="utf-8"), "html.parser")
    slides = deck.select(".slides > section")
    titles = [slide.h2.text if slide.h2 else "lab" for slide in slides]
    after = titles.index("Conditional risk") + 1
    assert titles[after : after + 3] == ["Predict 1", "Predict 2", "Two costs give a threshold"]
    asked = [slide.select_one(".asked").text for slide in slides if "prediction" in slide["class"]]
    assert asked == [question.text for question in deck.select(".lab-asked")]
