import tomllib

import pytest
from click.testing import CliRunner

from bodyparts.cli.files import check
from bodyparts.table.desk.adventure import parse_adventure
from bodyparts.table.desk.adventure_files import adventure_file, read_adventure
from tests.table.test_desk import GMS_OWN, PICNIC, picnic


def checked(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    result = CliRunner().invoke(check, [str(tmp_path / "mine.toml")])
    return str(result.exception or result.output)


def test_check_gives_an_outline_that_spoils_no_secret(tmp_path):
    said = checked(tmp_path, PICNIC.read_text())
    assert said.splitlines()[:3] == [
        "This is a good adventure for any game: The Picnic",
        "Written for these tests.",
        "Scene 1: Noon: The meadow (15 words; 2 secrets; with Mrs Pell; then The pond or then Home)",
    ]
    assert [each for each in GMS_OWN if each in said] == ["Goose's patience"]


def test_a_file_as_people_save_it_means_the_same(tmp_path):
    text = PICNIC.read_text().replace("[[scenes]]", "[[Scenes]]").replace('["The pond"', '[" the POND "')
    (tmp_path / "typed.toml").write_bytes(("\ufeff" + text.replace("true", "True").replace("\n", "\r\n")).encode())
    assert read_adventure(tmp_path / "typed.toml") == read_adventure(PICNIC)


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('["The pond"', '["The pnod"', "scenes[1].next[1] names no scene. Perhaps it means 'The pond'."),
        ('["Mrs Pell"]', '["Mrs Bell"]', "scenes[1].cast[1] names no character. Perhaps it means 'Mrs Pell'."),
        ('title = "Home"', 'title = "the pond"', "scenes[3].title is 'the pond', like an earlier one"),
        ("[[scenes]]", "[[scene]]", "Did you mean 'scenes'?"),
        ('title = "The Picnic"', "", "title is missing"),
        ('title = "Home"', "title = “Home”", "line 40: curly quotes"),
        ("steps = 4", "steps = 4\nat = 5", "tracks[1].at must be at most the track's 4 steps"),
        ("summary =", 'game = "alien"\nsummary =', "Did you mean 'aliens'?"),
    ],
)
def test_a_slip_is_named_with_its_cure(tmp_path, right, wrong, told):
    assert told in checked(tmp_path, PICNIC.read_text().replace(right, wrong))


def test_a_downloaded_file_is_commented_and_reads_back_whole():
    data = picnic()
    data["scenes"][0]["text"] = 'She said "no".\n\nA back\\slash, three """ quotes, and one to end"'
    data["scenes"][0]["secrets"] += ["Long. " * 50, "Two\nlines"]
    adventure = parse_adventure(data)
    text = adventure_file(adventure)
    assert "# To read aloud" in text
    assert parse_adventure(tomllib.loads(text)) == adventure
