"""A page hands its Python to the next, unless that could disturb anyone."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from livelab import open_lab
from tests.browser.assembled import anchored
from tests.browser.conftest import SUB_PATH, Reader
from tests.browser.test_offline import reaches, save
from tests.browser.using import choose_case, open_doors, written
from tests.livelab.lab.test_opening import COIN
from tools.browser import serve
from tools.lab_pages import RUNTIME
from tools.offline import write_worker

pytestmark = [pytest.mark.book, pytest.mark.slow]

NOTE_NAME = """window.SharedWorker = class extends SharedWorker {
  constructor(url, options) { super(url, options); window.pythonName = options.name; }
};"""


def tab(browser, site, context=None):
    reader = Reader(browser, site)
    reader.page = (context or browser.new_context(reduced_motion="reduce")).new_page()
    reader.page.set_default_timeout(60_000)
    reader.page.add_init_script(NOTE_NAME)
    return reader


def visit(reader, lab, path=None):
    """Open a lab, and give the browser's own identifier of the shared worker that made it live."""
    reader.page.goto(reader.site.origin + SUB_PATH + (path or f"labs/{lab}.html"))
    reader.lab(lab)
    return workers(reader).get(reader.page.evaluate("window.pythonName"))


def workers(reader):
    targets = reader.browser.new_browser_cdp_session().send("Target.getTargets")["targetInfos"]
    return {each["title"]: each["targetId"] for each in targets if each["type"] == "shared_worker"}


def ends(reader, worker):
    """In less time than Chromium itself would allow it."""
    for _ in range(100):
        if worker not in workers(reader).values():
            return True
        reader.page.wait_for_timeout(250)
    return False


def cinema_answers(reader, men, posterior):
    lab = reader.lab("cinema")
    lab.locator("[type=number][data-control=prior_man]").fill(men)
    expect(lab.locator("output[name=posterior_man]")).to_have_text(written(posterior))


def write_other_pages(book, folder):
    """A page with a lab's source, and cinema's page in an edition whose worker has another name."""
    page = (book / "labs/cinema.html").read_text(encoding="utf-8")
    (folder / "coin.py").write_text(COIN, encoding="utf-8")
    before, _, after = re.split(r"(?s)(<main\b.*</main>)", page)
    own = anchored(open_lab(folder / "coin.py"), "coin")
    (folder / "mixed.html").write_text(f"{before}<main>{own}</main>{after}", encoding="utf-8")
    before = re.sub("<script async .*", "", before)
    (folder / "own.html").write_text(f"{before}<main>{own}</main>{after}", encoding="utf-8")
    for address, script in re.findall(r'src="\.\./([^"]*/((?:livelab|early)-\w+\.js))"', page):
        code = (book / address).read_text(encoding="utf-8")
        worker = re.findall(r"worker-\w+\.js", code)[0]
        shutil.copy(book / RUNTIME / worker, folder)
        (folder / script).write_text(code.replace(worker, f"next-{worker}"), encoding="utf-8")
        page = page.replace(address, f"{RUNTIME}/next-{script}")
    (folder / "next.html").write_text(page, encoding="utf-8")


def test_python_is_handed_on_only_when_idle_and_clean(book, browser, tmp_path):
    write_other_pages(book, tmp_path)
    folders = {f"{SUB_PATH}other/": tmp_path, f"{SUB_PATH}{RUNTIME}/next-": tmp_path, SUB_PATH: book}
    with serve(folders) as site:
        one = tab(browser, site)
        first = visit(one, "cinema")
        cinema_answers(one, "0.98", 0.7967)
        assert first and visit(one, "dice") == first
        # The same lab starts as its page says, not as it was left.
        assert visit(one, "cinema") == first
        lab = open_doors(one.lab("cinema"), "more")
        lab.locator("[name=long_given_man]").fill("0.5")
        expect(lab.locator("output[name=posterior_man]")).to_have_text(written(0.5))

        # A second tab has its own. A download that never ends leaves that one stuck.
        two = tab(browser, site, one.page.context)
        stuck = visit(two, "cpg")
        assert stuck != first
        site.held = ".fasta"
        choose_case(two.lab("cpg"), "Scan chromosome 16")
        cinema_answers(one, "0.98", 0.98)
        expect(two.lab("cpg")).to_have_attribute("aria-busy", "true")
        second = visit(two, "spam")
        assert second not in (first, stuck)

        # One that has seen a reader's file goes no further.
        (tmp_path / "mine.txt").write_text("ham\tsee you\nspam\twin now\nham\tcall me\nspam\tfree prize\n")
        lab = open_doors(two.lab("spam"), "data")
        lab.locator("[type=file]").set_input_files(tmp_path / "mine.txt")
        expect(lab).to_have_class(re.compile("own-data"))
        two.settle()
        two.page.goto(f"{site.origin}{SUB_PATH}preface.html")
        assert ends(two, second)

        # A page's own source gets a worker that ends with the page, and leaves the idle one for the next.
        assert visit(one, "coin", "other/own.html") is None and len(one.page.workers) == 1
        assert visit(two, "cinema") == first
        # So it does beside one of the book's labs, for which Python was started before the page was read.
        visit(two, "coin", "other/mixed.html")
        assert len(two.page.workers) == 1 and visit(two, "cinema") == first

        # A new edition has a new Python. Of two that are idle, the earlier ends.
        newer = visit(two, "cinema", "other/next.html")
        assert newer != first and "/next-worker-" in two.page.evaluate("pythonName")
        two.page.close()
        assert ends(one, first)
        assert visit(one, "cinema", "other/next.html") == newer
        one.page.context.close()


def test_a_saved_book_hands_on_a_python_that_reads_the_saved_files(book, browser, tmp_path):
    folder = tmp_path / "site"
    needed = ["preface.html", "labs/c[ip]*.html", "jupyter/service-worker.js", "runtime/book-*"]
    for file in (
        file for pattern in [*needed, "site_libs/bootstrap/*", f"{RUNTIME}/*"] for file in book.glob(pattern)
    ):
        link = folder / file.relative_to(book)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(file)
    write_worker(folder)
    with serve({SUB_PATH: folder}) as site:
        reader, preface = tab(browser, site), f"{site.origin}{SUB_PATH}preface.html"
        reader.page.goto(preface)
        save(reader.page)
        reaches(reader.page, "saved")
        # The idle Python holds on to the service worker that is removed, which must not spoil saving again.
        visit(reader, "cinema")
        reader.page.goto(preface)
        reader.page.locator(".offline summary").click()
        with reader.page.expect_navigation():
            reader.page.get_by_role("button", name="Remove").click()
        save(reader.page)
        reaches(reader.page, "saved")
    kept = visit(reader, "cinema")
    assert visit(reader, "cpg") == kept
    choose_case(reader.lab("cpg"), "Scan chromosome 16")
    expect(reader.lab("cpg").locator(".lab-sentence")).to_contain_text("EMBOSS")
    reader.page.context.close()
