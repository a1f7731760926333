"""Draws the manual's pictures of the pages: `python -m tests.pictures.pages`."""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.browser import PHONE, Browsers, hold, launched
from tests.hosting import seat
from tests.web.serving import Serving

FOLDER = Path(__file__).parents[2] / "docs" / "images" / "pages"
GAP = 24


def shot(served, page):
    page.locator(f"html[data-revision='{served.view()['revision']}']").wait_for()
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name, *pictures):
    """Side by side, in few enough colours to keep the repository small."""
    width, height = pictures[0].size
    sheet = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "#54473a")
    for n, picture in enumerate(pictures):
        sheet.paste(picture, (n * (width + GAP), 0))
    sheet.quantize(255, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def play_a_while(served):
    for part, target in (("eyes", 5), ("left-arm", 4), ("right-leg", 7), ("left-leg", 6)):
        served.do("set-target", part=part, target=target)
    served.do("set-track", track="home", value=2)
    served.do("set-track", track="suspicion", value=3)
    served.do("draw-challenge")
    served.do("note", seat(2), to="player-3", text="He has seen the antenna. Wave, slowly.")


def draw(served, browsers):
    console, tv = browsers.console(served.url, served.gm_token), browsers.tv(served.url)
    eyes, arm = (browsers.phone(served.url, served.join_code, f"player-{n}") for n in (2, 3))
    door = browsers.open(f"{served.url}/#{served.join_code}", PHONE)
    door.get_by_text("Player 6").wait_for()
    joining = Image.open(io.BytesIO(door.screenshot()))
    play_a_while(served)
    idle, reading = shot(served, eyes), shot(served, arm)
    arm.get_by_role("button", name="Got it").click()
    eyes.get_by_role("radio", name="Player 3").check()
    eyes.get_by_label("Note", exact=True).fill("Not with the energy weapon! Use the other hand.")
    eyes.locator(".aliens-card").evaluate("card => scrollBy(0, card.getBoundingClientRect().top - 12)")
    save("phone-notes", joining, idle, shot(served, eyes), reading)

    eyes.evaluate("scrollTo(0, 0)")
    served.do("use", part="eyes")
    rolling = shot(served, eyes)
    save("console", shot(served, console))
    served.do("roll", faces=[2])
    missed = shot(served, eyes)
    served.do("force")
    served.do("pledge", part="hair", points=1)
    arm.evaluate("scrollTo(0, 0)")
    siphoning = shot(served, arm)
    save("tv", shot(served, tv).resize((1280, 720), Image.Resampling.LANCZOS))
    served.do("pledge", part="left-arm", points=1)
    served.do("settle")
    hold(eyes.get_by_role("button", name="Burn the card"))
    eyes.get_by_text("This time is yours").wait_for()
    eyes.evaluate("scrollTo(0, 0)")
    save("phone-play", rolling, missed, siphoning, shot(served, eyes))

    console.get_by_role("button", name="Seats").click()
    console.get_by_role("img", name="QR code").wait_for()
    save("seats", shot(served, console))
    console.get_by_role("button", name="Set up").click()
    console.get_by_role("radio", name="Body Parts", exact=True).wait_for()
    console.evaluate("scrollTo(0, 135)")
    save("setup", shot(served, console))
    save("print", shot(served, browsers.printed(served.url)).crop((303, 0, 1063, 800)))


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Serving(Path(data))) as served,
        launched() as chromium,
        closing(Browsers(chromium)) as browsers,
    ):
        draw(served, browsers)


if __name__ == "__main__":
    main()
