"""Files as people save them mean the same as clean ones, or get a message that names the line and the cause."""

import json
import re
import unicodedata
from contextlib import closing

import pytest

from bodyparts.table import transfer
from tests.cli.conftest import Cli
from tests.hosting import GAMES, Hosting, seat

cli = Cli()

REPLAY = """\
{"do": "set-name", "player": "player-1", "name": "Zoë"}
{"do": "use", "part": "left-arm"}
{"do": "roll", "faces": [2]}
{"do": "force"}
{"do": "note", "as": "player-2", "to": "player-3", "text": "help me"}
{"do": "rest", "hours": 8}
"""

SAVED = {
    "a BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \t\n"),
    "stray spaces": lambda text: " " + text.replace("\n", " \t\n  "),
    "no last line break": str.rstrip,
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """Each kind of file, as the product writes it."""
    with closing(Hosting(tmp_path_factory.mktemp("played"))) as table:
        table.do("note", seat(1), to="player-2", text="hello")
        table.do("use", part="eyes")
        export = json.dumps(json.loads(transfer.export(table.host.save, with_notes=True)), indent=1) + "\n"
    return {game: cli("new", game) for game in GAMES} | {
        "settings": cli("settings"),
        "replay": REPLAY,
        "export": export,
    }


@pytest.fixture
def command(tmp_path):
    """The command that reads that kind of file, from a path in three scripts."""

    def command(kind, content):
        folder = tmp_path / f"Spielabend für Ζωή 游戏 ({len(list(tmp_path.iterdir()))})"
        folder.mkdir()
        (file := folder / "FILE.TXT").write_bytes(content if isinstance(content, bytes) else content.encode())
        special = {"replay": ("replay", file), "export": ("saves", "import", file, "--data", folder)}
        return special.get(kind, ("check", file, "--json"))

    return command


@pytest.fixture
def meaning(command):
    def meaning(kind, content):
        said = cli(*(words := command(kind, content)))
        return json.loads(cli("saves", "export", "--notes", "--data", words[-1]) if kind == "export" else said)

    return meaning


@pytest.mark.parametrize("kind", [*GAMES, "settings", "replay", "export"])
def test_however_it_was_saved_it_means_the_same(kind, clean, meaning):
    expected = meaning(kind, clean[kind])
    assert [how for how, saved in SAVED.items() if meaning(kind, saved(clean[kind])) != expected] == []


@pytest.mark.parametrize("kind", [*GAMES, "settings"])
def test_keys_sections_truths_and_the_game_in_capitals(kind, clean, meaning):
    shouted = re.sub(r"(?m)^[\w-]+ = (true|false)?|^\[.*?\]", lambda found: found[0].upper(), clean[kind])
    assert meaning(kind, shouted.replace(f'"{kind}"', f'" {kind.title()} "')) == meaning(kind, clean[kind])


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("aliens", '"aliens"', '"ａｌｉｅｎｓ"'),
        ("aliens", '"X-ray vision"', '"  X-ray\u00a0 vision "'),
        ("aliens", "station = 2", "station = 2.0"),
        ("settings", '"ssd1306"', '" SSD1306"'),
        ("replay", '"do": "use", "part": "left-arm"', '"Do": " USE", "PART ": "Left Arm"'),
        ("replay", '"as": "player-2"', '"As": "Player 2"'),
        ("replay", '"force"', '"force", "as": "GM"'),
        ("replay", "Zoë", unicodedata.normalize("NFD", "Zoë")),
        ("export", '"game": "aliens"', '"game": " Aliens "'),
    ],
)
def test_a_value_typed_another_way(kind, old, new, clean, meaning):
    assert old in clean[kind]
    assert meaning(kind, clean[kind].replace(old, new)) == meaning(kind, clean[kind])


def test_true_is_lowered_in_an_inline_table_and_never_in_text(clean, meaning):
    table = "options = {cap_donors = TRUE}\n" + clean["aliens"].partition("[options]")[0]
    read = meaning("aliens", table.replace('"X-ray vision"', '"""\nseeing = True"""'))["table"]
    assert (read["options"]["cap_donors"], read["players"][1]["parts"][0]["power"]) == (True, "seeing = True")


@pytest.mark.parametrize("name", ["Zoë O’Neil", "Ζωή", "玩家一", "بازی\u200cکن", "खिलाड़ी", "Go 👩\u200d🚀"])
def test_a_name_in_any_script_comes_back_as_it_was_typed(name, clean, meaning):
    for game in GAMES:
        assert meaning(game, clean[game].replace('"Player 1"', f'"{name}"'))["players"]["player-1"] == name
    assert meaning("export", clean["export"].replace("Game 1", name))["head"]["name"] == name


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("kind", ["aliens", "replay", "export"])
def test_another_encoding_is_told_to_be_utf_8(kind, encoding, clean, command):
    text = clean[kind].replace("Zoë", "Player 1")
    text = text.replace("Player 1", "Zoë") if encoding == "latin-1" else text
    said = cli.fails(*command(kind, text.encode(encoding)))
    line = text[: text.find("Zoë")].count("\n") + 1 if encoding == "latin-1" else 1
    assert "Save it as UTF-8" in said and re.search(rf"line {line}\b", said)


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("aliens", '"Player 2"', "“Player 2”", "curly quotes"),
        ("aliens", '"Player 2"', '"Player 2”', "curly quotes"),
        ("aliens", '"Player 2"', '"Player 2"\nname = "O’Neil"', "given twice"),
        ("aliens", '"Player 2"', '"Player 2"\nName = "Again"', "given twice"),
        ("aliens", "[house]", "[house]\n[house]", "given twice"),
        ("aliens", '"Player 2"', "Player 2", "Put text in quotes"),
        ("aliens", "scraps = 12", "scraps\u00a0= 12", "no-break space"),
        ("aliens", "[house]", "```", "Markdown fence"),
        ("settings", 'ca_file = ""', r'ca_file = "C:\Users\ca.pem"', "single quotes"),
        ("replay", '"force"', "“force”", "curly quotes"),
        ("replay", '"force"', '"force", "do": "fail"', "given twice"),
        ("replay", '"force"', '"force", "DO": "fail"', "given twice"),
        ("replay", '"force"', '"force",', "a comma with nothing after it"),
        ("replay", '{"do": "force"}', "# Eyes forces it", "a comment"),
        ("replay", '{"do": "force"}', '[{"do": "force"}]', "one command on each line"),
        ("export", '"text": "hello"', '"text": "a \\" {",\n"text": "hello"', "given twice"),
        ("export", '"hello"', "“hello”", "curly quotes"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line(kind, old, new, cause, clean, command):
    before, found, after = clean[kind].partition(old)
    said = cli.fails(*command(kind, before + new + after))
    assert found and cause in said
    assert re.search(rf"line {(before + new).count(chr(10)) + 1}\b", said), said


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text.replace('"format": 1', '"format": "1"'), "`format` must be a whole number"),
        (lambda text: text[: text.index('"steps"')], "stops short"),
        (lambda text: text.replace('"notes"', '"Notes"'), "unknown field `Notes`"),
        (lambda text: text.replace('"revision": 3', '"revision": 1'), "out of order"),
        (lambda text: text.replace('"step": 3', '"step": 2'), "states are missing"),
        (lambda text: text.replace('"parts": {', '"parts": 6, "was": {'), "parts"),
        (lambda text: text.replace('"cost": 1', '"cost": -9'), "out of range"),
        (lambda text: text.replace("hello", "hello" * 401), "too long"),
        (lambda text: text.replace("hello", "\\ud800"), "damaged"),
    ],
)
def test_a_spoilt_export_is_refused_and_leaves_nothing_behind(spoil, cause, clean, command):
    words = command("export", spoil(clean["export"]))
    assert cause in cli.fails(*words)
    assert [path.name for path in words[-1].iterdir()] == ["FILE.TXT"]
