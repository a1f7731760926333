"""Draws the manual's picture of a recap at a phone's width: `python -m tests.pictures.recap`."""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from bodyparts.table.recap.page import page_chunks
from tests.browser import PHONE, Browsers, launched
from tests.hosting import Hosting
from tests.recap.pumpkin import Evening

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "recap.png"
GAP = 24
# What each screen is scrolled to. None of them gives away the ending.
PLACES = ("header", ".note >> nth=0", "h2:text('Wear and tear')", "h2:text('Awards')")


def main():
    with tempfile.TemporaryDirectory() as data:
        with closing(Hosting(Path(data) / "data")) as table:
            Evening(table).play("Home")
            recap = Path(data) / "recap.html"
            recap.write_bytes(b"".join(page_chunks(table.host.save, table.host.table.game)))
        with launched() as chromium, closing(Browsers(chromium)) as browsers:
            page = browsers.open(recap.as_uri(), PHONE)
            page.evaluate("document.fonts.ready")
            screens = []
            for place in PLACES:
                page.locator(place).evaluate("each => scrollBy(0, each.getBoundingClientRect().top - 16)")
                screens.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    width, height = screens[0].size
    sheet = Image.new("RGB", (len(screens) * (width + GAP) - GAP, height), "#54473a")
    for n, screen in enumerate(screens):
        sheet.paste(screen, (n * (width + GAP), 0))
    sheet.quantize(255, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
