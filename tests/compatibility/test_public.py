"""A later version may add to what is public, and may never take away."""

import pytest

from tests.compatibility.surface import breaches, pinned, surface


def test_nothing_public_is_removed_or_narrowed_and_all_that_is_new_is_pinned():
    pins, now = pinned(), surface()
    assert breaches(pins, now) == []
    assert now.keys() == pins.keys(), "Something was added. If it is to stay for good: python -m tests.compatibility"


@pytest.mark.parametrize(
    ("was", "wider", "narrower"),
    [
        ("needs part", "needs", "needs part points"),
        ("among a b", "among a b c", "among a"),
        ("int 1..168", "int 0..None", "int 1..100"),
        ("str None..24", "str None..40", "str 1..24"),
        ("at 2", "at 2", "at 3"),
        ("flag", "flag", "value"),
    ],
)
def test_what_counts_as_taking_away(was, wider, narrower):
    assert breaches({"it": was}, {"it": wider, "another": "flag"}) == []
    assert breaches({"it": was}, {"it": narrower}) and breaches({"it": was}, {})
