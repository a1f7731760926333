"""The reader learns a face from what people enter."""

import asyncio
from copy import copy
from functools import cache
from types import SimpleNamespace

import pytest

from bodyparts.cli.camera_files import CameraFiles
from bodyparts.vision.emulated import shop_make
from bodyparts.vision.numbered.memory import MOST_LESSONS, Memory
from bodyparts.vision.numbered.teaching import Teacher
from bodyparts.vision.render.numerals import letter, scribble
from tests.vision.scenes import eyes, rolled, tray_of, with_lettering

# A logo for a 20, a rune for a 1, and a 3 that looks for all the world like a 7.
EMBLEMS = {20: scribble(10_001), 1: scribble(10_002), 3: letter(None, "7")}
ODD = with_lettering(shop_make(20, 2), emblems=EMBLEMS)


@cache
def first_sight(faces, seed):
    """A roll, as a reader that has learnt nothing sees it."""
    return rolled(tray_of(ODD, *faces, seed=seed, start=0), 20, len(faces))


class Pupil:
    def __init__(self):
        assert eyes().numbered
        self.eyes, self.rolls = copy(eyes()), 0
        self.eyes.memory = Memory()
        self.teacher = Teacher(self.eyes.memory)

    def is_told(self, *entered, shown=None):
        self.rolls += 1
        watch, reading = first_sight(shown or entered, self.rolls)
        self.teacher.saw(watch.dice, reading.faces)
        self.teacher.entered(entered)

    def reads(self, face, make=ODD):
        return rolled(tray_of(make, face, seed=99, start=0, exposure=0.7), 20, reader=self.eyes)[1]

    def learnt(self):
        return [lesson.face for lesson in self.eyes.memory.lessons]


@pytest.fixture
def pupil():
    return Pupil()


def test_a_logo_is_offered_first_after_one_entry_and_read_after_two(pupil):
    pupil.is_told(20)
    once = pupil.reads(20)
    assert (once.faces, once.offers[0][0]) == ((), 20)
    pupil.is_told(20)
    assert pupil.reads(20).faces == (20,)
    assert pupil.reads(1).faces == ()
    assert pupil.reads(12).faces == (12,)
    assert pupil.reads(20, with_lettering(shop_make(20, 1), emblems=EMBLEMS)).faces == ()


def test_one_mistaken_entry_is_never_believed_and_is_outvoted(pupil):
    pupil.is_told(2, shown=(20,))
    pupil.is_told(20)
    assert pupil.reads(20).faces == ()
    pupil.is_told(20)
    pupil.is_told(20)
    assert pupil.reads(20).faces == (20,)


def test_a_misread_that_the_gm_corrects_is_asked_about_and_then_read(pupil):
    pupil.is_told(7, shown=(3,))
    assert pupil.learnt() == []
    pupil.teacher.corrected([3])
    unsure = pupil.reads(3)
    assert (unsure.faces, set(unsure.offers[0][:2])) == ((), {3, 7})


def test_a_correction_takes_back_what_the_entry_taught(pupil):
    pupil.is_told(2, shown=(20,))
    pupil.teacher.corrected([20])
    assert pupil.learnt() == [20]


def test_of_two_dice_only_the_unclear_one_is_learnt_and_only_if_it_is_known_which(pupil):
    pupil.is_told(4, 20)
    assert pupil.learnt() == [20]
    pupil.teacher.corrected([5, 6])
    assert pupil.learnt() == []


def test_a_roll_that_the_camera_did_not_see_teaches_nothing(pupil):
    watch, reading = first_sight((20,), 1)
    pupil.teacher.saw(watch.dice, reading.faces)
    pupil.teacher.dropped()
    pupil.teacher.entered([5])
    pupil.teacher.corrected([6])
    assert pupil.learnt() == []


def test_lessons_are_bounded_small_and_outlive_a_restart(pupil, tmp_path, caplog):
    def restarted():
        reader = SimpleNamespace(memory=Memory())
        return CameraFiles(tmp_path, reader), reader.memory

    pupil.is_told(20)
    files, memory = restarted()
    memory.learn(pupil.eyes.memory.lessons * 50)
    files.keep_lessons()
    files.close()
    files, again = restarted()
    assert again.lessons == memory.lessons
    assert len(again.lessons) == MOST_LESSONS
    assert (tmp_path / "learnt-dice.json").stat().st_size < 400 * MOST_LESSONS
    asyncio.run(files.forget(again.lessons))
    files.close()
    assert restarted()[1].lessons == ()

    (tmp_path / "learnt-dice.json").write_text('[{"sides": 20, "face": 1, "colour": [0, 0, 0], "prints": ["AA=="]}]')
    assert restarted()[1].lessons == ()
    assert "learnt-dice.json is damaged" in caplog.text
