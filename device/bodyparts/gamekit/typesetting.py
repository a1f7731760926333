"""Lays text out in a box at a size that can be read from a chair: by wrapping and paging, never by shrinking."""

from functools import lru_cache
from typing import NamedTuple

from bodyparts.gamekit import lettering
from bodyparts.gamekit.lettering import FACES, Size
from bodyparts.gamekit.words import characters


class Block(NamedTuple):
    size: Size
    pages: tuple[tuple[str, ...], ...]
    # The rows from one line to the next.
    pitch: int
    # Words that were wider than the box, and so run over two lines.
    broken: tuple[str, ...]

    def height(self, page: int) -> int:
        """From the top of the first line's capitals to the last line's baseline."""
        return (len(self.pages[page]) - 1) * self.pitch + FACES[self.size].capital


@lru_cache(maxsize=256)
def paged(words: str, size: Size, width: int, height: int) -> Block:
    """All the words, on as many pages as they need. Large type gives way to bold before it takes a second page."""
    lines, broken = wrap(words, size, width)
    pitch = max(lettering.line_height(line, size) for line in lines or ("",))
    rows = max(1, (height - FACES[size].capital) // pitch + 1)
    if size == "large" and (broken or len(lines) > rows or height < FACES[size].capital):
        return paged(words, "bold", width, height)
    pages: list[tuple[str, ...]] = [()]
    for paragraph in words.splitlines():
        own, _ = wrap(paragraph, size, width)
        # A paragraph that would run over the page starts on the next one.
        if pages[-1] and len(pages[-1]) + len(own) > rows:
            pages.append(())
        for line in own:
            if len(pages[-1]) == rows:
                pages.append(())
            pages[-1] += (line,)
    return Block(size, tuple(pages), pitch, broken)


def shortened(words: str, size: Size, width: int, height: int) -> Block:
    """One page, which ends in an ellipsis if there was more."""
    rest = " ".join(words.split())
    block = paged(rest, size, width, height)
    page, *more = block.pages
    if not more:
        return block
    for line in page[:-1]:
        rest = rest.removeprefix(line).lstrip()
    return block._replace(pages=((*page[:-1], lettering.cut(rest, block.size, width)),))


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


def _head(words: str, size: Size, width: int) -> str:
    """The longest start that fits."""
    head = ""
    for character in characters(words):
        if not fits(head + character, size, width):
            break
        head += character
    return head
