"""Five strangers' first evening on their phones, for a test and for the manual's pictures."""

from tests.browser import PHONE, expect, hold

PLAYERS = (
    ("Ann", "Lasagna", "Eyes"),
    ("Bo", "Pizza", "Left Arm"),
    ("Cy", "Omelette", "Right Arm"),
    ("Di", "Soup", "Left Leg"),
    ("Ed", "Hot dogs", None),
)


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).click()


def gather(browsers, url, code, look):
    """`look(moment, phone)` is called at each moment worth a look. Returns the phones."""
    phones = [browsers.open(f"{url}/#{code}", PHONE) for _ in PLAYERS]
    for phone in phones:
        press(phone, "Count me in")
    look("arrived", phones[0])
    for phone, (name, meal, part) in zip(phones, PLAYERS, strict=True):
        phone.get_by_label("Your name").fill(name)
        phone.get_by_label("Your last meal").fill(meal)
        if part:
            press(phone, f"Take {part}")
        else:
            press(phone, "Invent a part")
            phone.get_by_label("A part of the body").fill("Moustache")
            phone.get_by_label("Its secret power").fill("Smells lies")
            press(phone, "Do it")
        expect(phone.locator(".place.mine")).to_contain_text(name)
        expect(phone.get_by_role("button", name="Saved")).to_be_visible()
        look(f"{name} is in", phone)
    press(phones[0], "Everyone is in")
    for n, letter in ((3, "S"), (1, "P"), (0, "L"), (2, "O")):
        press(phones[n], f"{letter} next")
        expect(phones[n].get_by_role("button", name=f"Start with {letter}")).to_be_visible()
    look("race", phones[2])
    press(phones[4], "That will do")
    phones[1].locator(".rules").wait_for()
    look("rules", phones[1])
    return phones


def practise(phones, look):
    """Those with the first three stations are the ones whom the robot calls on."""
    ann, bo, cy, di, ed = phones
    press(bo, "Practise first")
    ed.locator(".lesson").wait_for()
    look("roll", ed)
    press(ed, "Use Moustache")
    press(ed, "Rolled 5")
    press(ann, "Use Eyes")
    press(ann, "Rolled 6")
    ann.get_by_role("button", name="Force it").wait_for()
    look("force", ann)
    press(ann, "Force it")
    di.get_by_role("button", name="Take 1").wait_for()
    look("save", di)
    press(di, "Take 1")
    bo.get_by_text("Friends have taken it all").wait_for()
    press(bo, "Settle")
    cy.get_by_label("Note", exact=True).fill("Act natural")
    look("note", cy)
    press(cy, "Send to Ann")
    ann.locator("#dock").get_by_text("Act natural").wait_for()
    hold(di.get_by_role("button", name="Burn the card"))
    di.get_by_role("button", name="Begin the game").wait_for()
    look("burn", di)
    press(di, "Begin the game")
    expect(ann.locator(".lesson")).to_have_count(0)
