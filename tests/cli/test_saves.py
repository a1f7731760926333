import html
import json

import pytest
from markdown_it import MarkdownIt

from tests.hosting import seat


@pytest.fixture
def played(table):
    table.do("set-name", player="player-1", name="<b>*Zoë*</b>")
    table.do("note", seat(1), to="player-2", text="the dog knows")
    table.do("set-day", day=9)
    table.do("undo")
    return table


def test_a_save_travels_to_another_folder_without_its_secrets(cli, write, played):
    exported = cli("saves", "export", "--data", played.folder)
    assert "dog knows" not in exported and played.host.keys.gm_token not in exported
    assert "already a save" in cli.fails("saves", "import", write(exported), "--data", played.folder)

    cli("saves", "import", write(exported), "--data", played.folder, "--save", "Copy")
    before = played.state
    played.manage("open-save", game="aliens", name="Copy")
    assert (played.state, played.view(seat(2))["notes"]) == (before, [])
    played.do("redo")
    assert played.state["day"] == 9
    assert [line.split()[1] for line in cli("saves", "list", "--data", played.folder).splitlines()] == ["Copy", "Game"]


def test_notes_are_exported_when_asked_for(cli, played):
    assert "dog knows" in cli("saves", "export", "game 1", "--notes", "--data", played.folder)


def test_the_recap_is_the_steps_that_stand_with_names_as_text(cli, played):
    assert cli("recap", "--data", played.folder).splitlines() == [
        "# Body Parts: Game 1",
        "",
        "- Body Parts began",
        r"- Player 1 is now \<b\>\*Zoë\*\</b\>",
    ]


def test_what_is_not_there_is_named(cli, write, played, tmp_path):
    assert "no saves" in cli.fails("recap", "--data", tmp_path / "empty")
    assert "no save 'Tuesday'" in cli.fails("saves", "export", "Tuesday", "--data", played.folder)
    assert "nowhere: No such folder" in cli.fails(
        "saves", "export", "--data", played.folder, "-o", tmp_path / "nowhere/x"
    )
    assert "not an exported save" in cli.fails("saves", "import", write("[]"), "--data", played.folder)


@pytest.mark.parametrize(
    "name",
    ["123. x", "1) x", "123456789. x", "- x", "+ x", "# x", "> x", "---", "```", "[a]: b", "&amp;", "a\\", "  1. x"],
)
def test_no_label_becomes_markup_in_the_recap(cli, write, played, name):
    export = json.loads(cli("saves", "export", "--data", played.folder))
    export["steps"][0]["entry"]["label"] = name
    cli("saves", "import", write(json.dumps(export)), "--data", played.folder, "--save", "Copy")
    page = MarkdownIt().render(cli("recap", "--data", played.folder, "--save", "Copy"))
    assert page.splitlines()[1:3] == ["<ul>", f"<li>{html.escape(name.strip())}</li>"]


def test_a_save_keeps_the_file_name_that_the_first_release_gave_it(cli, table):
    table.manage("new-game", game="aliens", name="🎲\ufe0f Night")
    assert table.host.save.path.name == "\ufe0f-night.sqlite"
    table.restart()
    assert json.loads(cli("saves", "export", "--data", table.folder))["head"]["name"] == "🎲\ufe0f Night"
