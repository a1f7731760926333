"""The author's notation for a part: `MAGNET (Arm, B1) [D8]`, with perhaps a special after the die."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from bodyparts.gamekit import Refusal
from bodyparts.games.droids import specials
from bodyparts.games.droids.parts import CONDITIONS, KINDS, SCRAP, SLOTS, Kind, Part, Slot

EXAMPLE = "MAGNET (Arm, B1) [D8]"
LONGEST_NAME = 40
LONGEST_SPECIAL = 60
LONGEST_PART = 200
MOST_PARTS = 12

PartList = Annotated[
    str, Meta(min_length=1, max_length=2000, title=f"Parts, such as {EXAMPLE}", extra={"multiline": True})
]

_SHAPE = f"Write a part as NAME (Slot, mod) [die], such as {EXAMPLE}."
_KINDS: dict[str, Kind] = {word: kind for kind, letters in KINDS.items() for word in (kind, letters.lower())}
_KINDS["armour"] = "armor"
_DICE = {f"{prefix}{die}": die for die in CONDITIONS if die for prefix in ("d", "1d", "")} | {"scrap": SCRAP}
# What a list leaves between its items when it is pasted.
_BULLETS = " -*•–—,;.`"
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))


@lru_cache(maxsize=128)
def write(part: Part) -> str:
    mod = f", {KINDS[part.kind]}{part.size}" if part.kind else ""
    special = f", {part.special}" if part.special else ""
    return f"{part.name} ({part.slot.capitalize()}{mod}) [{'Scrap' if part.scrap else f'D{part.die}'}{special}]"


def read_all(text: str) -> list[Part]:
    """One part or several, in a row or a list. Each ends at its closing bracket."""
    *closed, rest = _spaced(text).replace("］", "]").split("]", MOST_PARTS)
    if len(closed) == MOST_PARTS and rest.strip(_BULLETS):
        raise Refusal(f"That is too many parts. Give at most {MOST_PARTS} at a time.")
    pieces = [f"{piece}]" for piece in closed]
    if not pieces or "(" in rest or "[" in rest:
        pieces.append(rest)
    else:
        # Words after the last part are most likely its special, and its refusal says where that goes.
        pieces[-1] += rest.rstrip(_BULLETS)
    return [read(piece) for piece in pieces]


def read(text: str) -> Part:
    """Exactly one part, however it is spaced or capitalised."""
    text = _spaced(text)
    try:
        # Before anything else looks at it: Unicode's normalisation is quadratic in a run of accents.
        if len(text) > LONGEST_PART:
            raise Refusal(f"it is {len(text)} characters long. Keep a part to {LONGEST_PART} or fewer.")
        return _part(_tidy(text).strip(_BULLETS))
    except Refusal as fault:
        raise Refusal(f"Cannot read the part {_quoted(text)}: {fault}") from None


def name(text: str) -> str:
    """A part's name as the notation holds it."""
    words = _tidy(_tidy(text).upper()).lstrip(_BULLETS)
    if not words:
        raise Refusal(f"it has no name. {_SHAPE}")
    if len(words) > LONGEST_NAME:
        raise Refusal(f"its name is {len(words)} characters long. Keep a name to {LONGEST_NAME} or fewer.")
    return _plain(words, "name")


def special(text: str) -> str:
    words = specials.wording(_tidy(text))
    if len(words) > LONGEST_SPECIAL:
        raise Refusal(f"its special is {len(words)} characters long. Keep a special to {LONGEST_SPECIAL} or fewer.")
    return _plain(words, "special")


def _part(text: str) -> Part:
    if not text:
        raise Refusal(f"it is empty. {_SHAPE}")
    front, opened, back = text.partition("[")
    inside, closed, after = back.partition("]")
    if not opened:
        raise Refusal(f"it has no die in square brackets. {_SHAPE}")
    if not closed:
        raise Refusal(f"its [ is never closed. {_SHAPE}")
    if after:
        raise Refusal(f"{_quoted(after)} follows the ]. Give one part here, with any special inside: [D6, special].")
    title, opened, back = front.rpartition("(")
    fitting, closed, between = back.partition(")")
    if not opened:
        raise Refusal(f"it has no slot in round brackets before the die. {_SHAPE}")
    if not closed:
        raise Refusal(f"its ( is never closed. {_SHAPE}")
    if between.strip(" ,"):
        raise Refusal(f"{_quoted(between)} stands between the slot and the die. {_SHAPE}")
    die, _, words = inside.partition(",")
    return Part(name(title), *_fitting(fitting), _die(die), special(words))


def _fitting(text: str) -> tuple[Slot, Kind | None, int]:
    squeezed = text.replace(" ", "").lower()
    slot = next((slot for slot in SLOTS if squeezed.startswith(slot)), None)
    first, comma, mod = squeezed.partition(",")
    if slot is None or ((comma or text.strip().isalpha()) and first not in (slot, f"{slot}s")):
        raise Refusal(f"{_quoted(text.partition(',')[0])} is not a slot. Use Arm, Leg, Torso, Head or Other.")
    if not comma and first != f"{slot}s":
        mod = first.removeprefix(slot)
    if not mod:
        return slot, None, 0
    match = re.fullmatch(r"([a-z]+)\+?([0-9])", mod)
    if not match or match[1] not in _KINDS:
        raise Refusal(
            f"{_quoted(mod.upper())} is not a mod. Use one of B (Body), M (Mind), S (Spark), A (Armor), F (Firewall)"
            " or HP, then a size from 0 to 9, such as B1."
        )
    return slot, _KINDS[match[1]], int(match[2])


def _die(text: str) -> int:
    die = _DICE.get(text.replace(" ", "").lower())
    if die is None:
        raise Refusal(
            f"{_quoted(text)} is not a condition. Use D4, D6, D8, D10, D12, D20 or Scrap, and a comma before a special."
        )
    return die


def _spaced(text: str) -> str:
    return " ".join(text.translate(_UNSEEN).split())


def _tidy(text: str) -> str:
    # NFKC also turns the full-width brackets and figures of East Asian keyboards into plain ones.
    return _spaced(unicodedata.normalize("NFKC", _spaced(text)))


def _plain(words: str, what: str) -> str:
    if "[" in words or "]" in words:
        raise Refusal(f"its {what} holds a square bracket. Use those only around the die.")
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in words):
        raise Refusal(f"its {what} holds a control character. Use letters, figures and punctuation.")
    return words


def _quoted(text: str) -> str:
    text = text.strip()
    shown = "".join(c if c.isprintable() else "?" for c in text[:48])
    return f"'{shown}…'" if len(text) > 48 else f"'{shown}'"
