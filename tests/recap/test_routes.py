from click.testing import CliRunner

from bodyparts.cli.main import main
from bodyparts.table import transfer
from bodyparts.table.commands import GM
from tests.recap.pumpkin import Evening
from tests.recap.reader import both, page_of

TEXT = "the dog knows"


def choose(served, token, note, reveal=True):
    return served.ask("/api/recap/notes", {"note": note, "reveal": reveal}, token).status


def test_the_route_and_the_command_give_one_page(served):
    Evening(served).roll("eyes", 4)
    reply = served.ask("/api/recap.html", token=served.gm_token)
    printed = CliRunner().invoke(main, ["recap", "--html", "--data", str(served.folder)]).stdout
    assert reply.headers["Content-Type"] == "text/html; charset=utf-8"
    assert reply.body.decode() == printed == page_of(served).html


def test_a_note_is_in_the_recap_only_while_both_its_people_agree(served):
    sender, recipient, other = (served.sit(n) for n in (1, 2, 3))
    served.do("set-day", day=2)
    note = served.do("note", served.phone(sender), to="player-2", text=TEXT)
    whisper = served.do("whisper", to="player-1", text="psst")
    refused = [choose(served, token, note) for token in (None, served.gm_token, other)]
    assert (refused, choose(served, sender, whisper)) == ([401, 403, 409], 409)

    assert choose(served, sender, note) == choose(served, sender, note) == 200
    (seen,) = served.view(served.phone(recipient))["notes"]
    assert (seen["you_reveal"], seen["they_reveal"], TEXT in both(served)) == (False, True, False)
    choose(served, recipient, note)
    served.do("undo")
    served.restart()
    assert both(served).count(TEXT) == 2
    assert served.state["players"]["player-1"]["scraps"] == 11
    assert TEXT not in str(served.view(GM)) + transfer.export(served.host.save).decode()

    choose(served, sender, note, reveal=False)
    assert TEXT not in both(served)


def test_a_seat_that_changes_hands_brings_no_say_over_its_notes(served):
    sender, _ = served.sit(1), served.sit(2)
    note = served.do("note", served.phone(sender), to="player-2", text=TEXT)
    choose(served, sender, note)
    served.manage("free-seat", player="player-2")
    assert choose(served, served.sit(2), note) == 409
    assert TEXT not in both(served)


def test_a_resumed_game_opens_with_where_it_stopped(served):
    def previously():
        return served.ask("/api/previously").json["previously"]

    assert previously() is None
    Evening(served).first_day()
    served.do("show-scene", scene="Lost property")
    Evening(served).roll("eyes", 4)
    assert previously() is None
    served.restart()
    told = previously()
    assert (told["title"], told["place"]) == ("A Perfectly Normal Pumpkin", "Day 2: Lost property")
    assert told["lines"][-1] == "Bo tried X-ray vision, needing 3, and it worked."
    assert told["standing"][1] == "Home is at 1 of 6, and Suspicion at 1."

    served.manage("new-game", game="aliens")
    assert previously() is None
    served.manage("open-save", game="aliens", name="Game 1")
    served.do("whisper", to="player-1", text="psst")
    assert previously() == told
    served.do("sleep")
    assert previously() is None
