"""The shape of a command, and the commands that every game shares."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta, Struct

LONGEST_NAME = 40


def up_to(most: int, *, least: int = 0) -> Meta:
    """The bounds of a text, in characters as its writer sees them. One of those can take several code points."""
    return Meta(min_length=least or None, max_length=4 * most, extra_json_schema={"maxCharacters": most})


# An id may be typed as a name: "Left Arm" is read as "left-arm".
Id = Annotated[str, Meta(min_length=1, max_length=200, extra={"id": True})]
Name = Annotated[str, up_to(LONGEST_NAME, least=1)]
Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], Meta(min_length=1, max_length=20)]

LONGEST_NOTE = 2000

# Variation selectors and the keycap, which Unicode files with the accents.
_EMOJI_MARKS = re.compile("[\ufe00-\ufe0f\u20e3]")


def slug(name: str) -> str:
    """The id for a name: lower case, with one hyphen between words, in any script. Emoji leave no trace."""
    return stored_slug(_EMOJI_MARKS.sub("", name))


def stored_slug(name: str) -> str:
    """The same with an emoji's invisible marks kept, for file names and topics, which must never move."""
    # Normalising a long run of accents takes time as its square, and no id is nearly this long.
    folded = unicodedata.normalize("NFC", name[:LONGEST_NOTE].casefold())
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return "-".join(kept.split())


def _verb(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name.rpartition(".")[2]).lower()


class Command(Struct, frozen=True, tag_field="do", tag=_verb, omit_defaults=True, forbid_unknown_fields=True):
    """Something a player or the GM does. The class `SetTarget` travels as `{"do": "set-target"}`."""


class Roll(Command, frozen=True):
    """Answer the open prompt. Without faces software dice roll, so the rules always get faces."""

    faces: Faces = ()


class Cancel(Command, frozen=True):
    """Withdraw the open prompt before the dice fall."""


class Note(Command, frozen=True):
    """Send a private note. The table delivers it, and the rules only ever learn its length."""

    to: Id
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_NOTE, extra={"multiline": True})]
