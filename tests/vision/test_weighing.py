"""How near a lesson must be to the glyph in view, given the scores of its prints."""

import numpy as np
import pytest

from bodyparts.vision.numbered import memory
from bodyparts.vision.numbered.memory import Lesson, Memory, Opinion

GREY = 120


@pytest.fixture
def reads(monkeypatch):
    def reads(sides, scores, no_numeral=0.99):
        """The face that is read, or None. `scores` has those of each face's lessons."""
        lessons = [Lesson(sides, face, (GREY,) * 3, (b"",)) for face in scores for _ in scores[face]]
        monkeypatch.setattr(memory, "likenesses", lambda *_, **__: np.concatenate(list(scores.values())))
        odds = np.array([no_numeral, *[(1 - no_numeral) / sides] * sides])
        unsure = Opinion(tuple(range(1, sides + 1)), sure=False)
        opinion = Memory(lessons).weigh(sides, [np.full((48, 48, 3), GREY, np.uint8)], odds, unsure)
        return opinion.faces[0] if opinion.sure else None

    return reads


def test_a_loose_match_is_read_only_on_a_die_of_runes_whose_every_face_is_known(reads):
    five_faces = {1: [0.5], 2: [0.78, 0.7], 3: [0.5], 4: [0.5], 5: [0.5]}
    assert reads(6, five_faces) is None
    assert reads(6, {**five_faces, 6: [0.5]}) == 2
    assert reads(6, {**five_faces, 6: [0.5]}, no_numeral=0.1) is None


def test_a_d4s_face_needs_a_longer_lead_over_the_next(reads):
    scores = {3: [0.95, 0.88], 4: [0.86, 0.83]}
    assert reads(8, scores) == 3
    assert reads(4, scores) is None
    assert reads(4, {**scores, 4: [0.8, 0.7]}) == 3
