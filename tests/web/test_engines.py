"""One player's evening in the engines that are not Chromium."""

import pytest

from tests.hosting import seat
from tests.webdriver import firefox, webkit

FLAGS = "🇳🇿" * 11


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_player_joins_rolls_forces_writes_and_reconnects(served, engine):
    with engine() as phone:
        phone.driver.get(f"{served.local}/#{served.join_code}")
        phone.tap("[data-seat=player-2]")
        phone.tap("[data-do=use]")
        phone.tap("[aria-label='Rolled 1']")
        phone.tap("[data-do=force]")
        phone.shows("Needs 5")
        assert served.state["parts"]["eyes"]["target"] == 5

        phone.tap("textarea")
        phone.find("textarea").send_keys("Half a thought")
        served.run(served.stop())
        phone.shows("Reconnecting")
        served.run(served.start())
        served.do("note", seat(1), to="player-2", text="While you were away")
        phone.shows("While you were away")

        phone.driver.refresh()
        assert phone.find("textarea").get_property("value") == "Half a thought"
        phone.tap("form:has(textarea) button.primary")
        phone.shows("11 scraps left")
        assert served.view(seat(1))["notes"][-1]["text"] == "Half a thought"

        count = "import('/static/text.js').then(text => arguments[1](text.characters(arguments[0]).length))"
        assert phone.driver.execute_async_script(count, FLAGS) == 11
        assert phone.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
