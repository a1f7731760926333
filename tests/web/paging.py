"""What the tests of the pages share."""

from playwright.sync_api import expect

from tests.browser import PHONE

SMALL_PHONE = {**PHONE, "viewport": {"width": 375, "height": 600}}


def button(page, name):
    return page.get_by_role("button", name=name)


def shows(page, words):
    expect(page.locator("#page, #toast, dialog").get_by_text(words).first).to_be_visible()


def caught_up(served, page):
    page.locator(f"html[data-link=live][data-revision='{served.view()['revision']}']").wait_for()


def install(served, game, **options):
    """Start a game that is not an installed one."""
    served.host.games = {"aliens": served.host.games["aliens"], game.name: game}
    served.manage("new-game", game=game.name, **options)
    return served


def held_back(page, route):
    """Keeps the page's next request to that route on its way, until the returned function is called."""
    waiting = []
    page.route(route, lambda request: waiting.append(request), times=1)

    def deliver():
        while not waiting:
            page.wait_for_timeout(20)
        with page.expect_response(route):
            waiting[0].continue_()

    return deliver
