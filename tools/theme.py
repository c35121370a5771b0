"""Assemble ``runtime/``: the book's own fonts, styles and script. The labs' come with their extension."""

import json
import re
import shutil
from pathlib import Path
from string import Template

from livelab.quarto.runtime import bundle, publish

ROOT = Path(__file__).resolve().parents[1]
RUNTIME = ROOT / "runtime"
SCRIPTS = ["book.js", "offline/page.js"]
COMMON_FONTS = ["source-serif-4-latin-wght-normal", "source-sans-3-latin-wght-normal"]


def drop_other_scripts(sheet: bytes) -> bytes:
    """Keep the fonts for Latin and Greek. Other letters, in a reader's data, come from the reader's fonts."""
    for font in RUNTIME.glob("*.woff2"):
        if re.search("cyrillic|vietnamese|-ext-", font.name):
            font.unlink()
            sheet = re.sub(rb"@font-face\{[^}]*%b[^}]*\}" % font.name.encode(), b"", sheet)
    return sheet


def head(styles: str, script: str) -> str:
    """Each font that comes late has the whole page laid out again. Quarto makes these paths relative."""
    fonts = [next(RUNTIME.glob(f"{name}-*.woff2")).name for name in COMMON_FONTS]
    lines = [
        *(f'<link rel="preload" as="font" crossorigin href="/runtime/{font}">' for font in fonts),
        # Finding this, AnchorJS adds no font of its own. book.scss styles its links.
        '<style class="anchorjs"></style>',
        f'<link rel="stylesheet" href="/runtime/{styles}">',
        f'<script defer src="/runtime/{script}"></script>',
    ]
    return "\n".join(lines) + "\n"


def write_deck_shell() -> None:
    """The page into which ``tools/slides.mjs`` puts a chapter's slides."""
    folder = ROOT / "theme/slides"
    script = publish(RUNTIME, "deck", ".js", bundle(folder / "deck.js", "--format=iife"))
    styles = publish(RUNTIME, "deck", ".css", bundle(folder / "deck.css"))
    shell = Template((folder / "deck.html").read_text(encoding="utf-8"))
    (ROOT / ".cache/deck.html").write_text(
        shell.safe_substitute(script=script, styles=styles), encoding="utf-8"
    )


def main() -> None:
    shutil.rmtree(RUNTIME, ignore_errors=True)
    RUNTIME.mkdir()
    only_woff2 = ["--loader:.woff2=file", "--loader:.woff=empty", "--loader:.ttf=empty"]
    sheet = drop_other_scripts(bundle(ROOT / "theme/book.css", *only_woff2, assets=RUNTIME))
    styles = publish(RUNTIME, "book", ".css", sheet + bundle(ROOT / "theme/offline/page.css"))
    katex = publish(RUNTIME, "katex", ".js", (ROOT / "node_modules/katex/dist/katex.min.js").read_bytes())
    options = ["--format=iife", f"--define:KATEX={json.dumps(katex)}"]
    scripts = b"".join(bundle(ROOT / "theme" / name, *options) for name in SCRIPTS)
    script = publish(RUNTIME, "book", ".js", scripts)
    (ROOT / ".cache/head.html").write_text(head(styles, script))
    write_deck_shell()
    for package in json.loads((ROOT / "package.json").read_bytes())["dependencies"]:
        [licence] = (ROOT / "node_modules" / package).glob("LICENSE*")
        shutil.copy(licence, RUNTIME / f"licence-{Path(package).name}.txt")


if __name__ == "__main__":
    main()
