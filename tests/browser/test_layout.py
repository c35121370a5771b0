"""Every lab, in each of its cases, on a laptop, a phone and a projector."""

from statistics import median

import pytest

from bayeslab import labs
from tests.browser.assembled import anchored, page_of

pytestmark = [pytest.mark.book, pytest.mark.slow]

# Charts are left undrawn: the style sheet gives each its room beforehand.
FAULTS = """async (lab, fullScreen) => {
  const frames = async () => { for (let n = 0; n < 2; n++) await new Promise(requestAnimationFrame); };
  const isInSight = (element) => {
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const uppermost = document.elementFromPoint(left + width / 2, (top + bottom) / 2);
    return top >= -1 && bottom <= innerHeight + 1 && element.contains(uppermost);
  };
  const [faults, find] = [[], (selector) => lab.querySelector(selector)];
  for (const each of document.querySelectorAll("[data-lab]")) each.parentElement.hidden = each !== lab;
  lab.classList.toggle("full-screen", fullScreen);
  for (const button of [...lab.querySelectorAll("[data-action=preset]"), find("[data-action=reset]")]) {
    const fault = (what) => faults.push(`${button.textContent}: ${what}`);
    button.click();
    if (fullScreen) {
      if ([lab, find(".lab-side")].some((part) => part.scrollHeight > part.clientHeight + 1)) fault("is cut");
      continue;
    }
    await frames();
    for (const control of lab.querySelectorAll(".lab-controls :is([type=range], select, button)")) {
      if (!control.offsetParent) continue;
      lab.scrollIntoView();
      control.scrollIntoView({ block: "nearest" });
      const parts = [control, ...[".lab-question", ".lab-sentence", ".chart-frame"].map(find)];
      const unseen = parts.find((part) => !isInSight(part));
      if (unseen) fault(`${unseen.className} is unseen at ${control.dataset.control ?? control.value}`);
      if (unseen) break;
    }
  }
  return faults;
}"""
SMALL_TARGETS = """(lab) => {
  lab.dataset.open = "steps working data cases more";
  const small = [...lab.querySelectorAll("button, input, select, summary")].filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    return width && Math.min(width, height) < 24;
  });
  lab.dataset.open = "";
  return small.map((target) => `${target.outerHTML} is small`);
}"""
# Each picture's marks to click, by their sides in pixels, the shorter first.
MARKS = """(lab) => {
  lab.classList.add("all-figures");
  const sides = [...lab.querySelectorAll("[data-click]")].map((mark) => mark.getBoundingClientRect());
  lab.classList.remove("all-figures");
  return sides.map(({ width, height }) => [width, height].map(Math.round).sort((a, b) => a - b));
}"""
# These set 14 to 20 marks side by side, which a phone has no room for. Controls do the same as the marks.
CROWDED = {"baseball", "casino", "cpg", "pooling"}
# The things to press, and the share of the screen that the drawing has.
FIRST_VIEW = """(lab) => {
  const things = [...lab.querySelectorAll("button, a, input, select, textarea, summary")];
  const box = lab.querySelector(".chart-box");
  const { width, height } = (box.querySelector(":scope > svg > rect") ?? box).getBoundingClientRect();
  return [things.filter((each) => each.checkVisibility()).length, width * height / innerWidth / innerHeight];
}"""
SCREENS = [(1280, 720, False), (360, 740, False), (1280, 720, True), (1024, 768, True)]


def small_targets(lab, name):
    small = [sides for sides in lab.evaluate(MARKS) if sides[name in CROWDED] < 24]
    return lab.evaluate(SMALL_TARGETS) + [f"a mark is {sides} px" for sides in small[:1]]


def test_the_first_view_is_calm_and_in_sight_together(book, browser, tmp_path, subtests):
    shown = [anchored(getattr(labs, name)(), name) for name in labs.__all__]
    faults, first_views = {name: [] for name in labs.__all__}, []
    with page_of([*shown, '<p style="height: 900px"></p>'], book, browser, tmp_path, python=False) as reader:
        page = reader.page
        page.evaluate("() => document.fonts.ready")
        page.wait_for_function("window.Plotly")
        page.evaluate("() => { Plotly.react = async (plot) => (plot.on = () => {}) }")
        for width, height, full in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            for name in labs.__all__:
                lab = page.locator(f"#lab-{name}")
                found = lab.evaluate(FAULTS, full) + (small_targets(lab, name) if width < 400 else [])
                faults[name] += [f"{width}×{height}{' full' * full} {each}" for each in found]
                if full and width == 1280:
                    first_views.append(lab.evaluate(FIRST_VIEW))
    for name, found in faults.items():
        with subtests.test(lab=name):
            assert not found, "\n".join(found)
    things, shares = zip(*first_views, strict=True)
    assert median(things) <= 16 and median(shares) >= 0.35
