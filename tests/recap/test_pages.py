from playwright.sync_api import expect

from tests.browser import PHONE, browsers, chromium, faults  # noqa: F401
from tests.hosting import seat
from tests.recap.pumpkin import Evening


def test_the_morning_after(served, browsers, tmp_path):  # noqa: F811
    """A resumed table is reminded, two phones reveal their note, and the GM's download opens on a phone."""
    ana, bo = (browsers.phone(served.url, served.join_code, f"player-{n}") for n in (1, 2))
    console, tv = browsers.console(served.url, served.gm_token), browsers.tv(served.url)
    Evening(served).first_day()
    served.do("note", seat(1), to="player-2", text="He has a notebook")
    expect(ana.get_by_role("region", name="Previously")).to_have_count(0)

    served.restart()
    for page in (ana, bo, console, tv):
        expect(page.get_by_role("region", name="Previously")).to_contain_text("Home is at 1 of 6")
    assert faults(ana) == []
    ana.get_by_role("button", name="Play on").click()
    expect(ana.get_by_role("region", name="Previously")).to_have_count(0)

    ana.get_by_role("button", name="Show it in the recap").click()
    expect(ana.get_by_text("It stays secret until Bo agrees.")).to_be_visible()
    expect(bo.get_by_text("Ana would like it in the recap.")).to_be_visible()
    assert faults(bo) == []
    bo.get_by_role("button", name="Got it").click()
    bo.get_by_role("button", name="Show it in the recap").click()
    expect(ana.get_by_text("It is in the recap")).to_be_visible()

    served.do("show-scene", scene="Lost property")
    for page in (bo, console, tv):
        expect(page.get_by_role("region", name="Previously")).to_have_count(0)

    console.get_by_role("button", name="Story").click()
    with console.expect_download() as download:
        console.get_by_role("button", name="Download the recap").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    recap = browsers.open(file.as_uri(), PHONE)
    expect(recap.get_by_text("He has a notebook")).to_be_visible()
    assert recap.evaluate("performance.getEntriesByType('resource').length") == 0
    assert faults(recap) == []
