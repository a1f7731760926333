import importlib.util
import json
import shutil
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from bodyparts.gamekit import Chronicle
from bodyparts.table import journal, moves
from bodyparts.table.recap.markdown import markdown_chunks
from bodyparts.table.recap.page import page_chunks
from bodyparts.table.records import ExportedStep
from bodyparts.table.saves import Save
from tests.hosting import GAMES, Hosting, seat
from tests.recap.pumpkin import Evening
from tests.recap.reader import Page, markdown_of, page_of
from tests.table.parlour import games_with

OLD = Path(__file__).parents[1] / "compatibility"
EYES = "Player 2 tried X-ray vision, needing 3"


@pytest.fixture
def roll(table):
    return Evening(table).roll


def test_an_attempt_is_one_line_and_what_happens_meanwhile_keeps_its_own(table, roll):
    table.do("use", part="hair")
    table.do("cancel")
    table.do("use", part="eyes")
    table.do("roll", faces=[1])
    table.do("set-track", track="suspicion", value=1)
    table.do("narrate", text="The dog looks up.")
    table.do("force")
    roll("eyes", 1, "force")
    table.do("use", part="hair")
    assert page_of(table).story == [
        "Day 1",
        "Suspicion at 1 of 6",
        "The dog looks up.",
        f"Rolled 1 {EYES}, and forced it: the target rose to 5.",
        "Rolled 1 Player 2 tried X-ray vision, needing 5, forced it, and burnt out the Eyes.",
        "Hair tried Radio antenna",
    ]
    assert page_of(table).wear()[:2] == ["At worst 0% worn", "Out of action 1 time"]


def test_a_misread_die_and_an_undone_step_never_happened(table, roll):
    table.do("set-target", part="hair", target=4)
    roll("eyes", 2)
    table.do("correct", faces=[1])
    table.do("correct", faces=[5])
    roll("eyes", 4)
    table.do("narrate", text="Later.")
    table.do("correct", faces=[3])
    table.do("ask-roll", sides=20, count=1, player="player-1")
    table.do("roll", faces=[17])
    table.do("correct", faces=[7])
    roll("eyes", 1, "force")
    for _ in range(3):
        table.do("undo")
    page = page_of(table)
    assert page.story[2:] == [
        f"Rolled 5 {EYES}, and it worked.",
        f"Rolled 3 {EYES}, and it worked.",
        "Later.",
        "Player 1 rolled a d20: 7",
    ]
    assert page.after("Luckiest Player 2") == "Passed 2 of 2 rolls, where the odds promised 1.3."
    assert page.wear()[1] == "At worst 0% worn"


def test_luck_is_measured_against_the_exact_odds(table, roll):
    for _ in range(3):
        roll("eyes", 1, "fail")
    table.do("set-target", part="hair", target=6)
    roll("hair", 6)
    roll("hair", 5)
    page = page_of(table)
    # 1/6 and then 2/6, and three times 2/6.
    assert page.after("Luckiest Player 1").endswith(
        "2 of 2 rolls, where the odds promised 0.5. One evening in 18 goes that well."
    )
    assert page.after("Betrayed by the dice Player 2").endswith("promised 2.0. One evening in 27 goes that badly.")


def test_an_award_stays_with_its_person_when_the_seat_changes_hands(table, roll):
    table.do("set-name", player="player-2", name="Bo")
    roll("eyes", 2, "force")
    table.do("leave", player="player-2")
    table.do("arrive", name="Cy")
    page = page_of(table)
    assert page.after("Would not take no Bo") == "Forced 1 roll."
    assert "Left along the way: Bo (Eyes: X-ray vision)." in page.lines


def test_the_start_of_a_long_story_is_told_though_its_states_are_gone(table, roll, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 2)
    roll("eyes", 1, "force")
    for _ in range(3):
        table.do("sleep")
    page = page_of(table)
    assert page.story[1] == f"Rolled 1 {EYES}, and forced it: the target rose to 5."
    assert page.wear()[1] == "At worst 50% worn"


def test_a_save_with_no_beats_is_told_from_the_states_that_it_has(table, roll, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 4)
    monkeypatch.setattr(moves, "beat_of", lambda *_: None)
    roll("hair", 4)
    roll("hair", 5)
    roll("eyes", 2, "force")
    table.do("sleep")
    page = page_of(table)
    assert page.story[:4] == [
        "Hair tried Radio antenna. Hair rolled 4: success",
        "Hair tried Radio antenna. Hair rolled 5: success",
        "Day 1",
        f"Rolled 2 {EYES}, and forced it: the target rose to 4.",
    ]
    assert any("leave out the earliest steps" in line for line in page.lines)


@pytest.mark.parametrize("game", ["aliens", "droids", "teens", "elbows"])
def test_a_save_of_the_first_release_has_a_recap(tmp_path, caplog, game):
    save, views = Save(tmp_path, game, "Game 1"), json.loads((OLD / "format-1" / game / "views.json").read_bytes())
    save.path.parent.mkdir(parents=True)
    shutil.copy(OLD / "format-1" / game / "game-1.sqlite", save.path)
    page = Page(b"".join(page_chunks(save, GAMES[game])).decode())
    assert page.story and "Nothing has happened yet." not in page.story
    assert any(line.startswith("Πλέιερ 2 ") for line in page.between("The cast", "Skip to how it all came out"))
    assert "Schrödinger" not in page.html and not caplog.records
    listed = [line for line in b"".join(markdown_chunks(save, GAMES[game])).decode().split("\n") if line[:2] == "- "]
    assert [line[2:].replace("\\", "") for line in listed] == [line["label"] for line in views["saved"]["story"]]


@pytest.fixture
def dare():
    spec = importlib.util.spec_from_file_location("dare", OLD / "first-release-game/dare.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module.GAME


def test_a_game_of_the_first_release_has_a_recap(tmp_path, dare):
    with closing(Hosting(tmp_path, "dare", games=games_with(dare))) as table:
        for face in (6, 4):
            table.do("dare")
            table.do("roll", faces=[face])
        table.do("bank")
        page = page_of(table)
    assert page.story == [
        "Player 1 dared. Player 1 rolled 6",
        "Player 1 dared. Player 1 rolled 4",
        "Player 1 banked 10",
    ]
    assert page.after("How things stand") == "Player 1: 10"
    assert page.after("Highest dice Player 1") == "Averaged 5.0 over 2 dice, where fair dice average 3.5."


def test_a_mistake_in_a_chronicle_stops_neither_play_nor_the_recap(tmp_path, dare, caplog):
    class Broken(Chronicle):
        def gauges(self, state):
            raise KeyError

    dare.chronicle = Broken()
    with closing(Hosting(tmp_path, "dare", games=games_with(dare))) as table:
        table.do("bank")
        assert page_of(table).story == ["Player 1 banked 0"]
    assert "The chronicle of Dare failed" in caplog.text


def test_everyones_text_stays_text_and_the_page_needs_nothing(table):
    markup, evening = '<img src=x>"*a*</style>', Evening(table)
    for player in ("player-1", "player-2"):
        table.do("set-name", player=player, name=markup + player[-1])
    scene = {"title": markup, "chapter": markup, "text": f"{markup}\n\n- x"}
    table.do("load-adventure", adventure={"title": markup, "summary": markup, "credit": markup, "scenes": [scene]})
    table.do("show-scene", scene=markup)
    table.do("keep-track", name=markup, shown=True)
    evening.note(1, 2, f"{markup}\n# x")
    evening.roll("eyes", 1, "force")
    table.do("narrate", text=markup)
    page = page_of(table)
    assert page.lines.count(markup) == 6
    assert not {"img", "script"} & {tag for tag, _ in page.tags}
    assert [each["href"] for _, each in page.tags if "href" in each or "src" in each] == ["data:,", "#ending"]
    assert page.html.count("url(") == page.html.count("url(data:") == 1
    rendered = {tag for tag, _ in Page(MarkdownIt().render(markdown_of(table))).tags}
    assert rendered == {"h1", "h2", "ul", "li", "p", "blockquote"}


def test_nothing_of_the_gms_is_in_it(table):
    scenes = [{"title": "Open", "notes": "hush", "when": "hush", "secrets": ["hush", "Told"]}, {"title": "hush"}]
    cast, tracks = [{"name": "hush"}], [{"name": "hush track"}]
    table.do(
        "load-adventure", adventure={"title": "A", "notes": "hush", "scenes": scenes, "cast": cast, "tracks": tracks}
    )
    table.do("show-scene", scene="Open")
    table.do("reveal-secret", number=1)
    table.do("undo")
    table.do("reveal-secret", number=2)
    table.do("move-track", name="hush track", at=2)
    table.do("whisper", to="player-1", text="hush")
    table.do("keep-note", text="hush")
    table.do("note", seat(1), to="player-2", text="hush")
    table.do("draw-challenge")
    complication = table.host.table.secrets["gm"].state.challenge.complication
    told = " ".join(page_of(table).lines) + markdown_of(table)
    assert "Told" in told and "hush" not in told and complication[:20] not in told


def test_memory_does_not_grow_with_the_story(table, roll):
    roll("eyes", 1, "force")
    table.do("repair")
    with table.host.save.reading() as book:
        head, steps = book.head(), list(book.exported_steps())

    def peak(turns):
        entries = [step.entry for step in steps[1:]] * turns
        long = [ExportedStep(replace(entry, id=n)) for n, entry in enumerate(entries, 2)]
        long[-1], last = replace(long[-1], state=steps[-1].state), long[-1].entry.id
        save = Save(table.folder, "aliens", f"{turns} turns")
        save.create(journal.Archive(1, replace(head, revision=last, step=last), long))
        tracemalloc.start()
        try:
            for chunks in (page_chunks, markdown_chunks):
                assert sum(chunk.count(b"forced") for chunk in chunks(save, GAMES["aliens"])) >= turns
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) < 1.2 * peak(200)
