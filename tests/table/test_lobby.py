"""The lobby and the practice, through commands and views."""

import asyncio
from contextlib import closing

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table.commands import GM
from bodyparts.table.errors import Stale
from tests.hosting import GAMES, Hosting


class Evening(Hosting):
    def scan(self, name=None, claim=""):
        """A new phone comes in, and gives its name. Returns its token."""
        host = self.host
        token = self.run(host.turns.take(lambda: host.usher.claim(host.keys.join_code, None, claim=claim))).token
        if name:
            self.says(token, "introduce", name=name)
        return token

    def says(self, token, verb, **fields):
        return self.do(verb, self.phone(token), **fields)

    def wish(self, token, verb, **fields):
        return self.says(token, verb, player=self.phone(token).player, **fields)

    def move_on(self, times=1):
        for _ in range(times):
            self.send(next(each for each in self.host.table.choices if each.command["do"] == "move-on"))

    @property
    def lobby(self):
        return self.view()["lobby"]

    @property
    def guests(self):
        return [guest["player"] for guest in self.lobby["guests"]]

    @property
    def owners(self):
        players = self.view()["players"]
        return {part["name"]: players[part["player"]] for part in self.state["parts"].values()}


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path / "data")) as opened:
        yield opened


def test_a_new_table_only_offers_its_lobby(evening):
    assert evening.lobby["phase"] == "offered"
    assert evening.do("use", part="eyes") == 2
    assert evening.lobby is None
    evening.do("undo")
    with pytest.raises(Refusal, match="has begun"):
        evening.manage("open-lobby")


def test_a_name_and_an_adventure_from_before_the_lobby_come_along(evening):
    ann = evening.join(3)
    evening.says(ann, "introduce", name="Ann")
    evening.send(next(each for each in evening.host.table.choices if each.command["do"] == "start-adventure"))
    adventure = evening.host.table.papers.adventure
    evening.scan("Bo")
    evening.restart()
    evening.do("play-now")
    assert evening.view(evening.phone(ann))["players"] == {"player-1": "Bo", "player-2": "Ann"}
    assert (evening.phone(ann).player, evening.host.table.papers.adventure) == ("player-2", adventure)


def test_those_who_join_become_the_table(evening):
    evening.manage("new-game", game="aliens", name="Friday", lobby=True)
    ann, bo, cy = (evening.scan(name) for name in ("Ann", "Bo", "Cy"))
    for token, meal in ((ann, "lasagna"), (bo, "Pizza"), (cy, "steak")):
        evening.wish(token, "give-meal", meal=meal)
    evening.wish(cy, "pick-part", station=4)
    evening.wish(bo, "leave-lobby")
    evening.wish(ann, "invent-part", name="Nose", power="Smells lies")
    evening.do("take-station", station=2)
    evening.move_on()
    evening.says(ann, "place-letter", whose="player-3", player="player-1")
    evening.wish(cy, "play-now")

    assert evening.lobby is None
    assert evening.owners == {"Nose": "Ann", "Eyes": "Player 4", "Left Arm": "Cy", "Right Arm": "Cy"}
    assert (evening.state["race"], evening.state["parts"]["left-arm"]["power"]) == ("sl", "Secret compartment")
    assert [evening.phone(token).player for token in (ann, cy)] == ["player-1", "player-2"]
    with pytest.raises(Refusal, match="no seat for you"):
        evening.phone(bo)
    assert [line["label"] for line in evening.view()["story"]] == ["Body Parts began"]
    assert sorted(path.stem for path in evening.folder.glob("saves/aliens/*.sqlite")) == ["friday", "game-1"]
    assert not list(evening.folder.glob("saves/aliens/*.lobby*"))


def test_six_phones_at_once_get_a_seat_each_and_a_repeat_gets_the_same(evening):
    host = evening.host

    async def rush():
        claims = [lambda n=n: host.usher.claim(host.keys.join_code, None, claim=f"id {n % 6}") for n in range(8)]
        return await asyncio.gather(*map(host.turns.take, claims))

    tokens = [each.token for each in evening.run(rush())]
    assert tokens[6:] == tokens[:2]
    assert [evening.phone(token).player for token in tokens[:6]] == evening.guests
    with pytest.raises(Refusal, match="Every seat"):
        evening.scan()


def test_the_first_of_two_gets_a_part_and_a_name(evening):
    ann, bo = evening.scan("Ann"), evening.scan()
    seen = next(each for each in evening.view(evening.phone(bo))["choices"] if each["label"] == "Take Eyes")
    evening.wish(ann, "pick-part", station=2)
    with pytest.raises(Stale, match="Ann took Eyes"):
        evening.send({**seen["command"], "fingerprint": seen["fingerprint"]}, evening.phone(bo))
    with pytest.raises(Refusal, match="Ann got there first"):
        evening.wish(bo, "invent-part", name="eyes")
    with pytest.raises(Refusal, match="already called"):
        evening.says(bo, "introduce", name="ann")
    with pytest.raises(Refusal, match="for Ann to do"):
        evening.says(bo, "pick-part", player="player-1", station=1)
    evening.wish(ann, "invent-part", name="Nose")
    with pytest.raises(Refusal, match="Two parts are called"):
        evening.wish(bo, "invent-part", name="nose")


def test_a_phone_takes_over_the_limb_that_its_player_pressed(evening):
    ann = evening.scan("Ann")
    evening.do("take-station", station=5)
    evening.wish(ann, "pick-part", station=5, pressed=True)
    assert evening.guests == ["player-1"]


def test_two_who_move_on_at_once_turn_one_page(evening):
    ann, bo = evening.scan("Ann"), evening.scan("Bo")
    evening.wish(ann, "move-on", page="gathering")
    with pytest.raises(Refusal, match="already moved on"):
        evening.wish(bo, "move-on", page="gathering")


def test_a_lobby_that_nobody_joined_leaves_the_table_as_it_was(evening):
    before = evening.view()
    evening.manage("open-lobby")
    evening.do("play-now")
    after = evening.view()
    assert after["revision"] > before["revision"]
    assert [after[key] for key in ("state", "stations", "lobby")] == [before[k] for k in ("state", "stations", "lobby")]


def test_a_table_with_its_own_characters_keeps_them(evening):
    players = [{"name": name, "parts": [{"name": part}]} for name, part in (("Ann", "Tail"), ("Bo", "Ears"))]
    evening.manage("new-game", game="aliens", table={"players": players, "house": {"scraps": 5}}, lobby=True)
    assert not evening.lobby["room"]
    evening.says(evening.run(evening.host.claim(evening.host.keys.join_code, "player-2")), "introduce", name="Bob")
    evening.move_on(2)
    assert evening.lobby["phase"] == "practice"
    evening.do("play-now")
    assert (evening.owners, evening.state["house"]["scraps"]) == ({"Tail": "Ann", "Ears": "Bob"}, 5)


def test_nothing_of_a_practice_reaches_the_game_even_across_a_restart(evening):
    ann, bo = evening.scan("Ann"), evening.scan("Bo")
    evening.do("keep-note", text="The dentist is a spy")
    evening.move_on(3)
    with pytest.raises(Refusal, match="no part of this step"):
        evening.do("set-target", part="eyes", target=6)
    for part in ("eyes", "left-arm"):
        evening.do("use", part=part)
        evening.do("roll", faces=[5])
    assert evening.view()["story"][-1]["label"] == "Let's say Arms rolled 2, needing 3"
    evening.says(bo, "force")
    evening.move_on()
    evening.says(ann, "note", to="player-2", text="practice words")
    before = evening.view(evening.phone(bo))
    evening.restart()
    assert evening.view(evening.phone(bo)) == before
    assert before["lobby"]["lesson"]["title"] == "Burn a card"

    cy = evening.scan("Cy")
    assert evening.owners["Left Leg"] == "Cy"
    evening.wish(cy, "broadcast")
    evening.move_on()
    evening.restart()
    view = evening.view(evening.phone(bo))
    assert (view["notes"], view["countdown"], view["lobby"], len(view["story"])) == ([], None, None, 1)
    assert {part["target"] for part in view["state"]["parts"].values()} == {3}
    assert {player["scraps"] for player in view["state"]["players"].values()} == {12}
    assert [each["text"] for each in evening.view(GM)["desk"]["notes"]] == ["The dentist is a spy"]
    with pytest.raises(Refusal, match="nothing to undo"):
        evening.do("undo")
    assert not [path for path in evening.folder.rglob("*.*") if b"practice words" in path.read_bytes()]
    revisions = [change.revision for change in evening.changes]
    assert revisions == sorted(set(revisions))


@pytest.mark.parametrize("game", ["aliens", "droids"])
def test_the_gm_names_a_friend_who_came_in_by_a_button(evening, game):
    evening.manage("new-game", game=game, lobby=True)
    evening.scan("Ann")
    evening.do("take-station", station=4)
    with pytest.raises(Refusal, match="already called Ann"):
        evening.do("rename-player", player="player-4", name="Ann")
    evening.do("rename-player", player="player-4", name="Cy")
    evening.do("play-now")
    assert list(evening.view()["players"].values())[:2] == ["Ann", "Cy"]


def test_no_scene_is_offered_until_the_game_begins(evening):
    def verbs():
        return {each.command["do"] for each in evening.host.table.choices}

    evening.scan("Ann")
    evening.send(next(each for each in evening.host.table.choices if each.command["do"] == "start-adventure"))
    assert "show-scene" not in verbs()
    evening.do("play-now")
    assert "show-scene" in verbs()


def test_a_power_cut_as_the_lobby_ends_still_begins_the_game(evening):
    ann = evening.scan("Ann")
    evening.run(evening.host.table.submit(GM, {"do": "play-now"}, "page"))
    evening.restart()
    assert evening.view(evening.phone(ann))["players"] == {"player-1": "Ann", "player-2": "Player 2"}
    assert (evening.lobby, evening.phone(ann).player) == (None, "player-1")


def test_a_damaged_lobby_gives_way_to_its_table(evening):
    evening.scan("Ann")
    seen = evening.view()["revision"]
    evening.run(evening.stop())
    [lobby] = evening.folder.glob("saves/aliens/*.lobby")
    lobby.write_bytes(b"spoilt" * 1000)
    evening.run(evening.start())
    assert evening.lobby["phase"] == "offered"
    assert evening.view()["revision"] > seen
    assert "lobby could not be read" in evening.view(GM)["host"]["faults"]["save"]


def test_a_game_with_no_first_evening_simply_begins(evening, monkeypatch):
    monkeypatch.setattr(GAMES["droids"], "first_evening", None)
    evening.manage("new-game", game="droids", lobby=True)
    assert (evening.lobby, evening.view()["tips"]) == (None, [])


@pytest.mark.parametrize("players", [1, 2, 6])
@pytest.mark.parametrize("game", [name for name in GAMES if GAMES[name].first_evening])
def test_every_practice_can_be_played_through_and_leads_to_the_game(evening, game, players):
    evening.manage("new-game", game=game, lobby=True)
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][:players]
    tokens = [evening.scan(name) for name in names]
    while evening.lobby["phase"] != "practice":
        evening.move_on()
    lessons = GAMES[game].first_evening.lessons
    for _ in range(60):
        if not (lesson := evening.lobby["lesson"]):
            break
        verbs = ["roll", *(each.__struct_config__.tag for each in lessons[lesson["number"] - 1].commands)]
        offered = [each for each in evening.host.table.choices if each.command["do"] in verbs]
        plain = [each for each in offered if each.command["do"] not in ("use-knack", "call-off", "answer")]
        choice = min(plain, key=lambda each: (each.tone != "good", each.tone == "danger"))
        if choice.command["do"] == "note":
            evening.says(tokens[0], "note", to="player-2", text="Hello")
        else:
            evening.send(choice)
    assert evening.lobby["phase"] == "practised"
    evening.move_on()
    assert list(evening.view()["players"].values())[:players] == names
    assert all(evening.view(evening.phone(token))["choices"] for token in tokens)
    assert set(evening.view()["tips"]) <= set(GAMES[game].first_evening.tips)
