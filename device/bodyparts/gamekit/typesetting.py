"""Lays text out in a box at a size that can be read from a chair: by wrapping and paging, never by shrinking."""

from functools import lru_cache
from typing import NamedTuple

from bodyparts.gamekit import lettering
from bodyparts.gamekit.lettering import FACES, Size
from bodyparts.gamekit.words import characters

# The height of a capital letter.
CAPITALS: dict[Size, int] = {"large": 15, "bold": 10, "small": 8, "tiny": 6}


class Block(NamedTuple):
    size: Size
    pages: tuple[tuple[str, ...], ...]
    # Words that were wider than the box, and so run over two lines.
    broken: tuple[str, ...]


def height(lines: int, size: Size) -> int:
    """From the top of the first line's capitals to the last line's baseline."""
    return (lines - 1) * FACES[size].line + CAPITALS[size]


@lru_cache(maxsize=256)
def paged(words: str, size: Size, width: int, room: int) -> Block:
    """All the words, on as many pages as they need. Large type gives way to bold before it takes a second page."""
    lines, broken = wrap(words, size, width)
    rows = max(1, (room - CAPITALS[size]) // FACES[size].line + 1)
    if size == "large" and (broken or len(lines) > rows or room < CAPITALS[size]):
        return paged(words, "bold", width, room)
    pages = tuple(lines[start : start + rows] for start in range(0, len(lines), rows))
    return Block(size, pages or ((),), broken)


def shortened(words: str, size: Size, width: int, room: int) -> Block:
    """One page, which ends in an ellipsis if there was more."""
    block = paged(words, size, width, room)
    page, *more = block.pages
    if not more:
        return block
    rest = " ".join(words.split())
    for line in page[:-1]:
        rest = rest.removeprefix(" ".join(line.split())).lstrip()
    return Block(block.size, ((*page[:-1], ellipsis(rest, block.size, width)),), block.broken)


def ellipsis(words: str, size: Size, width: int) -> str:
    """As much as fits on one line."""
    words = " ".join(words.split())
    return words if fits(words, size, width) else _head(words, size, width, "…").rstrip() + "…"


def fits(words: str, size: Size, width: int) -> bool:
    return lettering.width(words, size) <= width + 1


def wrap(words: str, size: Size, width: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The lines, and the words that had to be broken. A newline starts a line, and a no-break space joins words."""
    lines: list[str] = []
    broken: list[str] = []
    for paragraph in words.splitlines():
        line = ""
        for word in filter(None, paragraph.split(" ")):
            if line and fits(f"{line} {word}", size, width):
                line = f"{line} {word}"
                continue
            lines += [line] if line else []
            line = word
            if not fits(word, size, width):
                broken.append(word)
            while not fits(line, size, width) and len(characters(line)) > 1:
                lines.append(_head(line, size, width) or characters(line)[0])
                line = line.removeprefix(lines[-1])
        lines += [line] if line else []
    return tuple(lines), tuple(broken)


def _head(words: str, size: Size, width: int, ending: str = "") -> str:
    """The longest start that fits with that ending."""
    head = ""
    for character in characters(words):
        if not fits(head + character + ending, size, width):
            break
        head += character
    return head
