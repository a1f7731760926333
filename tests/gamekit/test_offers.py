"""Forms come from a command's types, and open on their subject's own values."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta

from bodyparts.gamekit import Ask, Command, Field, Id, Name, Offer, Option, Picker
from bodyparts.gamekit.offers import Forms

FORMS = Forms()


class Outfit(Command, frozen=True):
    hero: Id
    stat: Literal["grit", "luck"] = "grit"
    score: Annotated[int, Meta(ge=1, le=9, title="New score")] = 1
    nickname: Name = ""
    brave: bool = False


def choice(offer):
    return next(iter(FORMS.choices([offer], lambda _: None)), None)


def test_a_form_has_its_commands_types_bounds_and_values():
    form = choice(Offer("Outfit", Outfit("ann", "luck", 4, "Ace"), ["stat", "score", "nickname", "brave"]))
    assert form.fields == (
        Field("stat", "Stat", "option", options=(Option("grit", "Grit"), Option("luck", "Luck")), default="luck"),
        Field("score", "New score", "integer", 1, 9, default=4),
        Field("nickname", "Nickname", "text", 1, 40, default="Ace"),
        Field("brave", "Brave", "boolean", default=False),
    )


def test_an_ask_narrows_the_bounds_and_never_widens_them():
    [field] = choice(Offer("Outfit", Outfit("ann"), [Ask("score", min=-5, max=6)])).fields
    assert (field.min, field.max) == (1, 6)


def scores(sheets):
    def stats(hero, sheet):
        return [Offer(stat, Outfit(hero, stat, score), [Ask("score", max=score + 1)]) for stat, score in sheet.items()]

    return choice(Picker("Set a stat", "hero", [Picker(h, "stat", stats(h, sheet)) for h, sheet in sheets.items()]))


def test_each_subject_has_its_own_values_and_bounds_however_deep():
    sheets = {
        "ann": {"grit": 2, "luck": 3},
        "bo": {"grit": 5, "luck": 7},
        "cy": {"luck": 2},
        "di": {"grit": 2, "luck": 2},
    }
    for hero, sheet in sheets.items():
        for stat, score in sheet.items():
            form = scores(sheets).answered("hero", hero).answered("stat", stat)
            assert (form.command["score"], form.fields[0].max) == (score, score + 1)
            assert form.fields[0].default == score


def test_what_is_the_same_for_everyone_is_not_reset_by_a_change_of_subject():
    form = choice(Picker("Nickname", "hero", [Offer(hero, Outfit(hero), ["nickname"]) for hero in ("ann", "bo")]))
    assert form.fields[0].options == (Option("ann", "ann"), Option("bo", "bo"))


def test_two_subjects_of_one_name_can_be_told_apart():
    form = choice(Picker("Cheer", "hero", [Offer("Twin", Outfit("ann")), Offer("Twin", Outfit("bo"))]))
    assert [each.label for each in form.fields[0].options] == ["Twin", "Twin (2)"]


def test_a_subjects_warning_is_its_own():
    form = choice(
        Picker("Retire", "hero", [Offer("Ann", Outfit("ann"), warning="Ann goes."), Offer("Bo", Outfit("bo"))])
    )
    assert form.confirm
    assert [form.answered("hero", hero).warning for hero in ("ann", "bo")] == ["Ann goes.", ""]


def test_a_form_follows_its_subjects_values_from_step_to_step():
    assert [scores({"ann": {"grit": n}}).fields[-1].default for n in (2, 2, 5)] == [2, 2, 5]


def test_with_no_subject_nothing_is_offered():
    assert scores({}) is None and scores({"ann": {}}) is None


@pytest.mark.parametrize(
    ("offer", "named"),
    [
        (Offer("Edit", Outfit("ann"), [Ask("hero", options={"ann": "Ann", "bo": "Bo"}), "score"]), "Use a Picker"),
        (Offer("Edit", Outfit("ann"), ["hero"]), "is an id"),
        (Offer("Edit", Outfit("ann"), ["height"]), "no field 'height'"),
        (Picker("Edit", "hero", [Offer("Ann", Outfit("ann")), Offer("Bo", Outfit("bo", score=2))]), "differs"),
        (Picker("Edit", "score", [Offer("One", Outfit("ann"))]), "must be a str"),
    ],
)
def test_a_form_that_could_carry_one_subjects_values_to_another_cannot_be_made(offer, named):
    with pytest.raises(TypeError, match=named):
        choice(offer)
