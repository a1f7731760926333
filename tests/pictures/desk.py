"""Draws the manual's pictures of the GM's desk: `python -m tests.pictures.desk`."""

import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from bodyparts.table.desk.adventure_files import shipped
from tests.browser import PHONE, Browsers, launched
from tests.pictures.pages import save, shot
from tests.web.serving import Serving


def draw(served, browsers):
    console, tv = browsers.console(served.url, served.gm_token, PHONE), browsers.tv(served.url)
    phone = browsers.phone(served.url, served.join_code, "player-2")
    adventure = next(iter(shipped(served.host.table.game).values()))
    served.do("start-adventure", name=adventure.id)
    served.do("show-scene", scene=adventure.scenes[0].id)
    served.do("whisper", to="player-2", text="You saw it coming, and said nothing.")
    console.get_by_role("button", name="Desk", exact=True).click()
    scene = shot(served, console)
    console.locator(".onward").last.evaluate("button => button.scrollIntoView({ block: 'end' })")
    secrets = shot(served, console)
    console.get_by_role("button", name="Ask for dice").click()
    console.get_by_label("d20").check()
    console.evaluate("scrollTo(0, 100)")
    save("desk", scene, secrets, shot(served, console), shot(served, phone))
    save("tv-scene", shot(served, tv).resize((1280, 720), Image.Resampling.LANCZOS))


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Serving(Path(data))) as served,
        launched() as chromium,
        closing(Browsers(chromium)) as browsers,
    ):
        draw(served, browsers)


if __name__ == "__main__":
    main()
