"""Text is measured as its writer sees it, and a refusal says which value it is about."""

from typing import Annotated

import msgspec
import pytest
from msgspec import Meta, Struct

from bodyparts.gamekit import Name
from bodyparts.table.validate import Invalid, parse

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


class Member(Struct):
    name: Name
    motto: Annotated[str, Meta(max_length=48, extra_json_schema={"maxCharacters": 3})] = ""
    badge: Annotated[str, Meta(max_length=3)] = ""


class Club(Struct):
    members: list[Member]


def refusal(**member):
    with pytest.raises(Invalid) as caught:
        parse({"members": [{"name": "Ann"}, {"name": "Bo", **member}]}, Club)
    return caught.value


def test_a_file_gets_a_precise_place_and_a_form_gets_the_path():
    error = refusal(name=" ")
    assert str(error) == "members[2].name must not be empty."
    assert (error.path, error.problem) == (("members", 1, "name"), "must not be empty")


@pytest.mark.parametrize("name", ["\u200b", "\u200b \u2060", "\u3164", "\u2800"])
def test_a_name_that_cannot_be_seen_is_empty(name):
    assert refusal(name=name).problem == "must not be empty"


@pytest.mark.parametrize("character", [FAMILY, "🇳🇿", "e\u0301", "नि"])
def test_the_limit_counts_what_the_writer_sees(character):
    member = parse({"name": "Ann", "motto": character * 3}, Member)
    assert msgspec.json.decode(msgspec.json.encode(member), type=Member) == member
    assert refusal(motto=character * 4).problem == "may have at most 3 characters, and has 4"


@pytest.mark.parametrize("text", [{"badge": FAMILY}, {"motto": "x" + "\u0301" * 9000}])
def test_nothing_is_let_in_that_a_save_could_not_read_back(text):
    assert "too many emoji or accents" in refusal(**text).problem
