import json

import pytest

from tests.hosting import GAMES

EXAMPLE = """
{"do": "use", "part": "eyes"}
{"do": "roll", "faces": [2]}
{"do": "force"}
{"do": "note", "as": "player-2", "to": "player-3", "text": "help me"}

{"do": "use", "part": "eyes"}
{"do": "roll", "faces": [1]}
{"do": "force"}
{"do": "pledge", "part": "left-arm", "points": 1}
{"do": "settle"}
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_new_table_file_is_commented_and_plays(cli, write, game):
    text = cli("new", game)
    assert text.count("#") > 8
    assert json.loads(cli("check", write(text), "--json"))["game"] == game
    assert json.loads(cli("replay", write("", "none.jsonl"), "--table", write(text)))["game"] == game


def test_check_says_what_a_table_means(cli, write):
    said = cli("check", write(cli("new", "aliens", "--players", 2)))
    assert "Station 4: Arms, 3, Energy weapon" in said
    assert "broadcast_seconds = 30" in said


def test_the_default_settings_mean_the_same_as_none(cli, write):
    def meaning(text):
        settings = json.loads(cli("check", write(text), "--json"))["settings"]
        del settings["prop"]["panels"]
        return settings

    assert meaning(cli("settings")) == meaning("[web]")


def test_check_keeps_a_brokers_password_to_itself(cli, write):
    said = cli("check", write('[mqtt]\nbroker = "mqtt://robot:hunter2@127.0.0.1"'))
    assert "127.0.0.1" in said and "hunter2" not in said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('power = "X-ray', 'powr = "X-ray', "Unknown key 'powr' in players[2].parts[1]. Did you mean 'power'?"),
        ("[house]", "[huose]", "Did you mean 'house'?"),
        ("scraps = 12", "scraps = 0", "house.scraps must be a whole number from 1 to 40"),
        ('game = "aliens"', 'game = "chess"', "Use one of: aliens"),
        ('race = ""', 'race = "zzz"', "each meal's initial"),
    ],
)
def test_a_mistake_in_a_table_file_is_named(cli, write, old, new, message):
    assert message in cli.fails("check", write(cli("new").replace(old, new)))


def test_a_missing_file_and_an_unknown_game(cli, tmp_path):
    assert "nothing.toml" in cli.fails("check", tmp_path / "nothing.toml")
    assert "Did you mean 'droids'?" in cli.fails("odds", "droid")


def test_replay_plays_the_authors_example(cli, write):
    printed = cli("replay", write(EXAMPLE))
    state = json.loads(printed)["state"]
    assert (state["parts"]["eyes"]["target"], state["parts"]["left-arm"]["target"]) == (6, 4)
    assert state["players"]["player-2"]["scraps"] == 11
    assert "help me" not in printed


def test_replay_names_the_line_that_is_refused(cli, write):
    assert "line 4: There is no missed roll" in cli.fails("replay", write(EXAMPLE.replace("[2]", "[5]")))


def test_a_seed_makes_a_replay_repeat(cli, write):
    rolls = write('{"do": "use", "part": "eyes"}\n{"do": "roll"}\n')
    assert len({cli("replay", rolls, "--seed", 7) for _ in range(5)}) == 1
    assert len({cli("replay", rolls, "--seed", seed) for seed in range(5)}) > 1


def test_content_can_be_added_to_the_end_of_a_new_table_file(cli, write):
    assert "specials = []" not in cli("new", "droids")
    assert "specials[1]" in cli.fails("check", write(cli("new", "droids") + "\n[[specials]]\n"))


def test_check_says_where_each_part_sits_and_what_the_game_adds(cli, write, monkeypatch):
    monkeypatch.setattr(type(GAMES["aliens"]), "describe", lambda _, state: [f"It is day {state.day}."])
    table = cli("new", "aliens").replace('"Hair"', '"Antenne"')
    said = cli("check", write(table)).splitlines()
    assert "Station 1: Antenne, 3, Radio antenna (on the robot's hair)" in said
    assert "It is day 1." in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[mqtt]\ntable = "###"', "needs a letter or a digit"), ('[web]\nadvertise = "a b/c"', "Cannot advertise")],
)
def test_check_refuses_settings_that_the_daemon_would(cli, write, text, cause):
    assert cause in cli.fails("check", write(text))


@pytest.mark.parametrize("command", ["new", "settings"])
def test_a_file_is_written_as_utf_8_and_never_over_somebodys_edits(cli, tmp_path, command):
    file = tmp_path / "mine.toml"
    assert cli(command, "-o", file) == ""
    assert file.read_bytes() == cli(command).encode()
    file.write_text("# mine")
    assert "already exists" in cli.fails(command, "-o", file)
    assert file.read_text() == "# mine"
