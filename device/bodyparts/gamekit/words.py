"""Users' text as its writer sees it: a flag or a family of emoji is one character, and is never cut in half."""

import re
import unicodedata

from msgspec import json

# Latin, Greek, Cyrillic and typographic punctuation, without their combining marks: none of these joins another.
_SINGLES = re.compile("[\n -\u02ff\u0370-\u0482\u048a-\u052f\u2010-\u2027]*")


def characters(text: str) -> list[str]:
    """The text's grapheme clusters, as a browser's `Intl.Segmenter` counts them."""
    if _SINGLES.fullmatch(text):
        return list(text)
    # Imported late, since most tables never need its megabytes.
    import regex

    return regex.findall(r"\X", text)


def shorten(text: str, size: int) -> str:
    """The text in at most `size` bytes of JSON, ending in an ellipsis if it had to be cut."""
    if _size(text) <= size:
        return text
    kept, room = [], size - _size("…")
    for character in characters(text):
        if (room := room - _size(character)) < 0:
            break
        kept.append(character)
    return "".join(kept).rstrip() + "…"


def _size(text: str) -> int:
    return len(json.encode(text)) - len('""')


def visible(text: str) -> str:
    """The text without what takes no room when drawn, such as a zero-width space."""
    if text.isascii():
        return text
    import regex

    return regex.sub(r"[\p{Default_Ignorable_Code_Point}\u2800]", "", text)


def same_name(one: str, other: str) -> bool:
    """Whether a reader would take them for one name."""
    return _plain(one) == _plain(other)


def _plain(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", visible(name)).casefold().split()


def count(number: int, noun: str) -> str:
    """Such as "1 scrap" or "2 scraps"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
