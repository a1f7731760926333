"""Real Chromium. Import the fixtures by name: `from tests.browser import browsers, chromium`."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from yarl import URL

from tests.programs import need

# Unlike localhost this is no secure context, just as a phone finds it. Give it to the daemon as `advertise`.
HOST_NAME = "robot.test"
AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
TV = {"viewport": {"width": 1920, "height": 1080}}

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def launched():
    program = need("chromium", "chromium-browser", "google-chrome")
    # No other name resolves, so a page that wanted anything from the internet would fail its test.
    rules = f"MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


def by_name(url):
    """The same server, under the name that is mapped to loopback."""
    return str(URL(url).with_host(HOST_NAME))


class Browsers:
    """Each page is another device, with storage of its own."""

    def __init__(self, browser, **options):
        self._browser = browser
        self._options = {"reduced_motion": "reduce", **options}
        self._contexts = []
        self.errors = []

    def open(self, url, device=LAPTOP):
        context = self._browser.new_context(**{**device, **self._options})
        context.set_default_timeout(PATIENCE_MS)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        page.on("console", self._heard)
        page.goto(url)
        return page

    def _heard(self, message):
        # Chromium logs every refusal and lost connection of the API, and those are part of play.
        if message.type == "error" and not ("/api/" in message.location["url"] or "/live' failed" in message.text):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _live(self, url, device):
        page = self.open(url, device)
        page.locator("html[data-link=live]").wait_for()
        return page

    def phone(self, url, code, player, device=PHONE):
        """A phone that has scanned the QR code and taken that seat."""
        return take_seat(self.open(f"{url}/#{code}", device), player)

    def console(self, url, token, device=LAPTOP):
        return self._live(f"{url}/gm#{token}", device)

    def tv(self, url):
        return self._live(f"{url}/tv", TV)

    def printed(self, url):
        return self._live(f"{url}/print", LAPTOP)

    def close(self):
        errors = list(self.errors)
        for context in self._contexts:
            context.close()
        assert not errors, "\n".join(errors)


def take_seat(page, player):
    """Pick the seat, and put away the card that asks for a name."""
    page.locator(f"button[data-seat={player}]").click()
    page.locator(".identity").get_by_role("button", name="Close").press("Enter")
    page.locator("html[data-link=live]").wait_for()
    return page


def hold(button):
    """Press a button that must be held, until it has fired."""
    button.hover()
    page = button.page
    page.mouse.down()
    page.locator("html[data-held]").wait_for()
    page.mouse.up()


def faults(page):
    """What axe-core finds serious or critical, and whether the page scrolls sideways."""
    if not AXE.exists():
        pytest.skip("needs axe-core, which `npm install` brings")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
    found = [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("The page is wider than the screen.")
    return found


def broken_words(page):
    """The words that are split between two lines, and whether the page scrolls sideways."""
    page.evaluate("document.fonts.ready")
    found = page.evaluate(
        """() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
        for (let text; (text = texts.nextNode()); ) {
            if (text.parentElement.closest(".unseen, [aria-hidden=true]")) continue;
            for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
                const range = new Range();
                range.setStart(text, index);
                range.setEnd(text, index + word.length);
                if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) found.push(word);
            }
        }
        return found;
    }"""
    )
    wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return found + ["The page is wider than the screen."] * wide


# Not for the whole run: while Playwright is started, its loop keeps any other from running in this thread.
@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture
def browsers(chromium):
    opened = Browsers(chromium)
    yield opened
    opened.close()
