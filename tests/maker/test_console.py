"""The Wi-Fi and backup panels of the GM's console, on a phone."""

import asyncio
import threading
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from tests.browser import PHONE, Browsers, faults, launched
from tests.maker.nmcli import Nmcli
from tests.maker.pi import Pi


@contextmanager
def serving(pi):
    """Runs the robot's loop beside the browser. Gives a function that lets a second pass."""
    thread = threading.Thread(target=pi.loop.run_forever)
    thread.start()
    try:
        yield lambda: asyncio.run_coroutine_threadsafe(pi.clock.advance(1, pi.settle), pi.loop).result()
    finally:
        pi.loop.call_soon_threadsafe(pi.loop.stop)
        thread.join()


def test_a_mistyped_password_is_mended_and_the_saves_are_backed_up(tmp_path):
    nmcli = Nmcli()
    nmcli.broadcast("<b>Bob's</b>", "12345678")
    with closing(Pi(tmp_path / "data", nmcli)) as pi:
        pi.idle(10)
        with serving(pi) as a_second, launched() as chromium, closing(Browsers(chromium)) as browsers:
            page = browsers.console(pi.url, pi.host.keys.gm_token, PHONE)
            page.get_by_role("button", name="Robot").click()
            page.get_by_role("button", name="Join <b>Bob's</b>").click()
            for was, now, outcome in (("", "1234567x", "did not accept"), ("1234567x", "12345678", "Joined")):
                expect(page.get_by_label("Password")).to_have_value(was)
                page.get_by_label("Password").fill(now)
                page.keyboard.press("Enter")
                expect(page.get_by_text("Switching.")).to_be_visible()
                a_second()
                expect(page.get_by_text(outcome)).to_be_visible()

            with page.expect_download() as download:
                page.get_by_role("button", name="Back up all saves").click()
            page.get_by_label("Restore a backup").set_input_files(download.value.path())
            expect(page.get_by_text("Here already: Game 1")).to_be_visible()
            assert faults(page) == []
