"""An evening on the real daemon: a GM, three phones and the robot's buttons."""

import io
from contextlib import closing

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser import HOST_NAME, PHONE, by_name, hold, take_seat
from tests.daemon import Daemon, until
from tests.web.paging import button, shows

BUZZER = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern); 0"


def set_up(console):
    button(console, "Set up").click()
    console.get_by_role("radio", name="3", exact=True).click()
    expect(console.get_by_label("Meal")).to_have_count(3)
    for n, meal in enumerate(("Gnocchi", "Udon", "Moussaka")):
        console.get_by_label("Meal").nth(n).fill(meal)
    console.get_by_label("Power").first.fill("Night sight")
    console.get_by_text("House", exact=True).click()
    console.get_by_label("Scraps").fill("9")
    button(console, "Start this table").click()
    shows(console, "The Gum")


def scan(console):
    button(console, "Seats").click()
    picture = Image.open(io.BytesIO(console.get_by_role("img", name="QR code").screenshot())).convert("L")
    return zxingcpp.read_barcode(picture).text


def write(phone, to, text, price):
    phone.get_by_role("radio", name=to).check()
    phone.get_by_label("Note", exact=True).fill(text)
    shows(phone, price)
    button(phone, f"Send to {to}").click()
    expect(phone.get_by_label("Note", exact=True)).to_have_value("")


def test_an_evening(tmp_path, browsers):
    settings = tmp_path / "settings.toml"
    settings.write_text(f'[web]\nadvertise = "{HOST_NAME}"\n')
    with closing(Daemon(tmp_path, "--config", settings)) as daemon:

        def targets():
            parts = daemon.view()["state"]["parts"]
            return [parts[key]["target"] for key in ("eyes", "left-arm", "left-leg")]

        console = browsers.console(by_name(daemon.url), daemon.gm_token)
        set_up(console)
        address = scan(console)
        assert address == f"{by_name(daemon.url)}/#{daemon.join_code}"
        eyes, arms, legs = (take_seat(browsers.open(address, PHONE), f"player-{n}") for n in (1, 2, 3))
        assert eyes.evaluate("[isSecureContext, 'randomUUID' in crypto]") == [False, False]
        shows(console, "3/3")
        console.get_by_role("button", name="Play", exact=True).click()

        arms.evaluate(BUZZER)
        write(eyes, "Player 2", "Wave at the nice policeman", "Costs 2 scraps, leaves 7")
        shows(arms, "Wave at the nice policeman")
        assert arms.evaluate("buzzes.length") == 1
        button(arms, "Got it").click()
        shows(console, "Player 1 to Player 2")
        assert "policeman" not in console.content() + legs.content()

        # The author's example, begun on a phone and ended on the robot.
        button(eyes, "Use Eyes: Night sight").click()
        button(eyes, "Rolled 2").click()
        button(eyes, "Force it").click()
        shows(eyes, "Needs 4 or more: 3 chances in 6")

        legs.context.set_offline(True)
        shows(legs, "Reconnecting")
        write(arms, "Player 3", "Run when I drop it", "Costs 1 scrap, leaves 8")
        daemon.tap("station-2")
        shows(eyes, "Roll a d6")
        daemon.input("tower", faces=[1])
        shows(eyes, "4→7 OVERLOAD")
        daemon.hold("station-2")
        button(arms, "Take 1").click()
        shows(eyes, "SAVED AT 6")
        daemon.hold("station-2")
        until(lambda: targets() == [6, 4, 3])
        assert "Run when" not in legs.content()

        legs.context.set_offline(False)
        shows(legs, "Run when I drop it")
        expect(legs.get_by_role("listitem").filter(has_text="Eyes")).to_contain_text("Target 6")

        hold(button(legs, "Burn the card"))
        shows(legs, "This time is yours")
        shows(eyes, "Player 3 may speak")
        button(console, "Undo: Player 3 burnt their card").click()
        shows(legs, "9 scraps left")
        expect(eyes.get_by_role("timer")).to_have_count(0)
