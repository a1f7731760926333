"""A token and a note belong to a person, whatever happens to seat numbers."""

import asyncio
import json

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table import transfer
from bodyparts.table.commands import GM, PUBLIC
from bodyparts.table.errors import Forbidden, Stale, Unknown
from bodyparts.table.keys import Keys, write_keys
from tests.table.parlour import start_table

NAMES = ["Ann", "Bob", "Cy", "Di"]


class Party:
    """Four people, each on their own phone."""

    def __init__(self, table, game):
        self.table, self.game = table, game
        start_table(table, game, NAMES)
        self.save = table.host.save.name
        self.tokens = {name: table.join(n) for n, name in enumerate(NAMES, 1)}

    def view(self, who):
        return self.table.view(self.table.phone(self.tokens[who]))

    def playing(self, who):
        view = self.view(who)
        return (view["players"] | view["away"]).get(view["player"])

    def seat(self, name):
        return next(seat.player for seat in self.table.host.seats() if seat.name == name)

    def join(self, who, name=None, **options):
        self.tokens[who] = self.table.join(self.seat(name or who).removeprefix("player-"), **options)

    def write(self, who, to, text):
        self.table.do("note", self.table.phone(self.tokens[who]), to=self.seat(to), text=text)

    def notes(self, who):
        return [note["text"] for note in self.view(who)["notes"]]

    def replace_bob(self):
        self.table.do("leave", player="player-2")
        self.table.do("arrive", name="Zed")


@pytest.fixture(params=["aliens", "parlour"])
def party(request, parlour):
    return Party(parlour, request.param)


@pytest.fixture
def aliens(parlour):
    return Party(parlour, "aliens")


def test_a_leaver_is_signed_out_and_the_newcomers_seat_is_free(party):
    party.write("Ann", "Bob", "for Bob")
    party.replace_bob()
    party.write("Ann", "Zed", "for Zed")
    assert [seat.name for seat in party.table.host.seats() if not seat.taken] == ["Zed"]
    assert [party.view("Bob")[key] for key in ("standing", "player", "notes", "choices")] == ["unseated", None, [], []]
    with pytest.raises(Forbidden):
        party.write("Bob", "Ann", "as Zed")
    party.join("Zed")
    assert (party.notes("Zed"), party.playing("Cy")) == (["for Zed"], "Cy")


def test_a_note_to_a_freed_seat_is_not_for_a_later_arrival(party):
    party.table.manage("free-seat", player="player-2")
    party.write("Ann", "Bob", "for Bob")
    party.replace_bob()
    party.join("Zed")
    assert party.notes("Zed") == []


def test_undo_and_redo_give_each_phone_its_own_player_back_across_restarts(party):
    party.write("Ann", "Bob", "for Bob")
    party.replace_bob()
    party.join("Zed")
    party.write("Zed", "Ann", "from Zed")
    for verb, here, gone, notes in (("undo", "Bob", "Zed", ["for Bob"]), ("redo", "Zed", "Bob", ["from Zed"])):
        for _ in range(2):
            party.table.do(verb)
            party.table.restart()
        assert (party.playing(here), party.playing(gone), party.playing("Di")) == (here, None, "Di")
        assert party.notes(here) == notes


def test_an_undo_never_charges_one_persons_note_to_another(parlour):
    party = Party(parlour, "parlour")
    party.replace_bob()
    party.join("Zed")
    party.write("Zed", "Ann", "12345")
    party.write("Cy", "Ann", "12")
    parlour.do("undo")
    parlour.do("undo")
    assert parlour.state["stamps"] == {"Ann": 100, "Bob": 100, "Cy": 98, "Di": 100}


def test_a_command_that_waits_behind_a_leave_is_not_the_newcomers(aliens):
    host, bob = aliens.table.host, aliens.table.phone(aliens.tokens["Bob"])

    async def queue():
        requests = [(GM, {"do": "leave", "player": "player-2"}), (GM, {"do": "arrive", "name": "Zed"})]
        requests.append((bob, {"do": "note", "to": "player-1", "text": "Hello"}))
        return await asyncio.gather(*(host.submit(*each) for each in requests), return_exceptions=True)

    assert isinstance(aliens.table.run(queue())[-1], Forbidden)


def test_a_newcomers_command_ids_are_their_own(aliens):
    note = {"do": "note", "to": "player-1", "id": 1}
    aliens.table.send(note | {"text": "from Bob"}, aliens.table.phone(aliens.tokens["Bob"]))
    aliens.replace_bob()
    aliens.join("Zed")
    aliens.table.send(note | {"text": "from Zed"}, aliens.table.phone(aliens.tokens["Zed"]))
    assert aliens.notes("Ann") == ["from Bob", "from Zed"]


def test_old_notes_keep_their_writers_names(party):
    party.write("Bob", "Ann", "Goodbye")
    party.replace_bob()
    for [note] in (party.view("Ann")["notes"], party.table.view(GM)["notes"]):
        assert (note["sender_name"], note["to_name"]) == ("Bob", "Ann")


def test_namesakes_whose_seats_shift_are_signed_out_rather_than_confused(parlour):
    start_table(parlour, "parlour", ["Ann", "Sam", "Sam"])
    tokens = [parlour.join(n) for n in (1, 2, 3)]
    parlour.do("leave", player="player-1")
    assert [parlour.phone(token).player for token in tokens] == [None, None, None]
    parlour.do("undo")
    assert [parlour.phone(token).player for token in tokens] == ["player-1", "player-2", "player-3"]


def test_at_a_new_table_a_token_follows_its_name_or_keeps_its_number_or_is_signed_out(party):
    start_table(party.table, party.game, ["Bob", "Cy", "Eve", "Fay"])
    assert [party.playing(who) for who in ("Bob", "Cy", "Di")] == ["Bob", "Cy", "Fay"]
    with pytest.raises(Unknown, match="no seat for you"):
        party.view("Ann")


def test_a_token_follows_its_name_when_the_daemon_starts_on_another_save(parlour):
    party = Party(parlour, "aliens")
    parlour.do("rename-player", player="player-1", name="Eve")
    parlour.do("rename-player", player="player-4", name="Ann")
    parlour.restart("parlour")
    assert party.playing("Di") == "Ann"


def test_a_phone_that_keeps_its_number_reads_nothing_of_the_seats_own_player(party):
    party.table.do("arrive", name="Eve")
    party.write("Ann", "Eve", "for Eve")
    start_table(party.table, party.game, [*NAMES, "Fay"])
    party.join("Fay")
    party.table.manage("open-save", game=party.game, name=party.save)
    assert (party.playing("Fay"), party.notes("Fay")) == ("Eve", [])


def test_everyone_gets_their_own_seat_and_notes_back_with_the_old_save(party):
    party.write("Ann", "Di", "for Di")
    start_table(party.table, party.game, NAMES[::-1])
    party.table.manage("new-game", game=party.game, players=2)
    assert party.view("Ann")["standing"] == "unseated"
    party.table.manage("open-save", game=party.game, name=party.save)
    assert [party.playing(who) for who in NAMES] == NAMES
    assert [party.notes(who) for who in NAMES] == [["for Di"], [], [], ["for Di"]]


def test_one_who_was_signed_out_by_a_new_table_can_be_admitted_to_their_old_notes(party):
    party.write("Bob", "Ann", "for Ann")
    start_table(party.table, party.game, NAMES[1:])
    party.table.manage("open-save", game=party.game, name=party.save)
    seat = party.table.host.seats()[0]
    assert (seat.taken, seat.returnable) == (False, True)
    party.join("Ann", returning=True)
    party.table.manage("admit", player="player-1")
    assert party.notes("Ann") == ["for Ann"]


def test_a_freed_seats_notes_stay_closed_in_an_imported_copy(party):
    party.write("Ann", "Bob", "for Bob")
    copy = transfer.export(party.table.host.save, with_notes=True).decode()
    party.table.manage("free-seat", player="player-2")
    party.join("Stranger", "Bob")
    transfer.import_save(party.table.folder, party.table.games, copy, "Copy")
    party.table.manage("open-save", game=party.game, name="Copy")
    assert (party.playing("Stranger"), party.notes("Stranger"), party.notes("Ann")) == ("Bob", [], ["for Bob"])


def test_a_returning_player_asks_in_silence_and_is_admitted_in_the_open(party):
    table = party.table
    party.write("Ann", "Bob", "for Bob")
    before = table.view(PUBLIC)
    party.join("Bob's new phone", "Bob", returning=True)
    table.restart()
    assert table.view(PUBLIC) == before
    assert (party.view("Bob's new phone")["standing"], party.notes("Bob's new phone")) == ("waiting", [])
    assert party.notes("Bob") == ["for Bob"]

    table.run(table.host.manage(table.host.choices()[0]))
    assert (party.playing("Bob's new phone"), party.notes("Bob's new phone")) == ("Bob", ["for Bob"])
    with pytest.raises(Unknown, match="moved your seat"):
        party.view("Bob")
    line = "The GM moved the seat of Bob, with its notes, to another phone"
    assert (table.changes[-1].kind, table.view()["story"][-1]["label"]) == ("admitted", line)
    assert line in transfer.recap(table.host.save, table.host.table.game)


def test_undo_cannot_take_an_admission_out_of_the_story(parlour):
    parlour.join(1)
    parlour.do("restock")
    parlour.join(1, returning=True)
    parlour.manage("admit", player="player-1")
    parlour.do("undo")
    parlour.do("throw")
    parlour.restart()
    assert ["another phone" in line["label"] for line in parlour.view()["story"]] == [False, True, False]
    assert parlour.view(GM)["notes"] == []


def test_the_gm_never_admits_a_phone_that_asked_after_they_looked(parlour):
    parlour.join(1)
    first = parlour.join(1, returning=True)
    admit = parlour.host.choices()[0]
    second = parlour.join(1, returning=True)
    with pytest.raises(Stale, match="Another phone is asking"):
        parlour.run(parlour.host.manage(admit))
    parlour.manage("turn-away", player="player-1")
    for token, why in ((first, "Another phone"), (second, "did not admit")):
        with pytest.raises(Unknown, match=why):
            parlour.phone(token)
    with pytest.raises(Refusal, match="No phone is asking"):
        parlour.manage("admit", player="player-1")


@pytest.mark.parametrize("change", [{"do": "free-seat", "player": "player-2"}, {"do": "new-game", "game": "parlour"}])
def test_a_request_lapses_when_its_seat_changes(parlour, change):
    parlour.join(2)
    asking = parlour.join(2, returning=True)
    parlour.run(parlour.host.manage(change))
    with pytest.raises(Unknown, match="has changed since you asked"):
        parlour.phone(asking)


def test_one_who_sits_out_keeps_their_token_and_notes(aliens):
    aliens.write("Ann", "Bob", "for Bob")
    aliens.table.do("sit-out", player="player-2")
    aliens.table.do("arrive", name="Zed")
    aliens.table.restart()
    assert (aliens.view("Bob")["standing"], aliens.playing("Bob"), aliens.notes("Bob")) == ("away", "Bob", ["for Bob"])
    assert [seat.name for seat in aliens.table.host.seats() if seat.away and seat.taken] == ["Bob"]
    with pytest.raises(Forbidden, match="in the game"):
        aliens.table.do("introduce", aliens.table.phone(aliens.tokens["Bob"]), name="Rob")
    aliens.table.do("come-back", player="player-2")
    assert aliens.view("Bob")["standing"] == "seated"


def test_only_a_player_introduces_themselves_and_stays_the_same_person(aliens):
    before = aliens.view("Bob")["person"]
    aliens.table.do("introduce", aliens.table.phone(aliens.tokens["Bob"]), name="Rob")
    assert (aliens.playing("Bob"), aliens.view("Bob")["person"]) == ("Rob", before)
    with pytest.raises(Forbidden, match="own seat"):
        aliens.table.do("introduce", name="Rex")


def as_the_first_release_stored_it(export):
    archive = json.loads(export)
    records = [archive["head"], *archive["notes"], *(step["entry"] for step in archive["steps"])]
    for record in records:
        for key in ("people", "lineage", "lineups", "sender_person", "to_person", "sender_name", "to_name"):
            record.pop(key, None)
    return json.dumps(archive)


def test_the_first_releases_notes_go_to_those_who_sat_there_at_the_time(aliens):
    table = aliens.table
    aliens.write("Bob", "Ann", "from Bob")
    aliens.replace_bob()
    aliens.write("Ann", "Zed", "for Zed")
    old = as_the_first_release_stored_it(transfer.export(table.host.save, with_notes=True))
    transfer.import_save(table.folder, table.games, old, "Old")
    table.run(table.stop())
    aliens.tokens = {"Ann": "an old token", "Zed": "another"}
    seats = {"player-1": "an old token", "player-2": "another"}
    write_keys(table.folder, Keys(seats=seats, game="aliens", saves={"aliens": "Old"}))
    table.run(table.start())
    for _ in range(2):
        assert [(note["sender_name"], note["to_name"]) for note in aliens.view("Ann")["notes"]] == [
            ("Bob", "Ann"),
            ("Ann", "Zed"),
        ]
        assert aliens.notes("Zed") == ["for Zed"]
        table.do("undo")
        table.do("undo")
        assert aliens.playing("Zed") is None
        table.do("redo")
        table.do("redo")
        table.restart()
