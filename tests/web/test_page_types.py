"""The pages' types are those of the views."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from tests import page_types


def test_they_are_fresh():
    stale = [str(path) for path, text in page_types.files().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Write them again with: python -m tests.page_types"


class Sparse(Struct, omit_defaults=True):
    kind: Literal["a", "b"]
    rank: int = 0


class Full(Struct):
    cards: dict[str, list[Sparse | None]]
    pair: tuple[int, str] = (1, "")
    secret: str | UnsetType = UNSET


def test_a_member_is_optional_only_if_the_daemon_may_leave_it_out():
    assert [" ".join(each.split()) for each in page_types.declarations([Full])[1]] == [
        "interface Full { cards: Record<string, (Sparse | null)[]>; pair: [number, string]; secret?: string; }",
        'interface Sparse { kind: "a" | "b"; rank?: number; }',
    ]
