"""Reads a large JSON file a value at a time, so that memory follows the largest value and not the file."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from bodyparts.table.errors import Malformed, TooLarge
from bodyparts.table.json_input import DECODER, FAILURES, Origin, check_depth, explain, given_twice
from bodyparts.table.text_input import NOT_UTF8

# The most of one value that is held: its characters, spaces included, and its commas and opening brackets.
LONGEST_VALUE = 2_000_000
MOST_PARTS = 330_000

_CHUNK = 32 * 1024
# Further than this from the end of what has been read, a number or an error cannot be due to the cut.
_MARGIN = 16
_SPACE = re.compile(r"[ \t\r\n]*")


class JsonStream:
    """Walk an object with `keys` and a list with `items`, and take anything else whole with `value`."""

    def __init__(self, file: IO[bytes], limit: int) -> None:
        self._file, self._limit, self._bytes_read = file, limit, 0
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")()
        self._text, self._at, self._ended = "", 0, False
        self._origin = Origin()
        self._depth = 0

    def _read_more(self, size: int = _CHUNK) -> None:
        data = self._file.read(size)
        self._bytes_read += len(data)
        if self._bytes_read > self._limit:
            raise TooLarge(f"It is larger than the limit of {self._limit // 2**20} MB.")
        self._origin = self._origin.after(self._text[: self._at])
        self._text, self._at, self._ended = self._text[self._at :], 0, not data
        try:
            self._text += self._decoder.decode(data, self._ended)
        except UnicodeDecodeError as error:
            line = self._origin.after(self._text).line + error.object.count(b"\n", 0, error.start)
            raise Malformed(f"On line {line}, {NOT_UTF8}.") from None

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._ended or self._at + _MARGIN < len(self._text):
                return self._text[self._at : self._at + 1]
            self._read_more()

    def _mistake(self, message: str) -> Exception:
        return explain(json.JSONDecodeError(message, self._text, self._at), self._text, self._at, self._origin)

    def _take(self, expected: str) -> str:
        found = self.peek()
        if not found or found not in expected:
            raise self._mistake(f"Expecting {' or '.join(map(repr, expected))}")
        self._at += 1
        return found

    def value(self) -> Any:
        self.peek()
        while True:
            text, start = self._text, self._at
            try:
                value, end = DECODER.raw_decode(text, start)
            except FAILURES as error:
                if self._ended or not _may_be_cut(error):
                    raise explain(error, text, start, self._origin) from None
            else:
                if self._ended or end + _MARGIN < len(text):
                    check_depth(value, text[start:end], self._depth)
                    self._at = end
                    return value
                del value
            held = len(text) - start
            if held > LONGEST_VALUE or sum(text.count(mark, start) for mark in ",[{") > MOST_PARTS:
                raise TooLarge(f"The value at {self._origin.place(text, start)} is too long.")
            self._read_more(min(max(_CHUNK, held), 4 * _CHUNK))

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        self._depth += 1
        if self.peek() == closing:
            self._take(closing)
        else:
            yield
            while self._take("," + closing) == ",":
                yield
        self._depth -= 1

    def items(self) -> Iterator[Any]:
        return (self.value() for _ in self._members("[", "]"))

    def keys(self) -> Iterator[str]:
        """The caller takes each key's value before it asks for the next key."""
        seen: set[str] = set()
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._mistake("Expecting a key in double quotes")
            place = self._origin.place(self._text, self._at)
            if (key := self.value()) in seen:
                raise given_twice(key, place)
            seen.add(key)
            self._take(":")
            yield key

    def end(self) -> None:
        if self.peek():
            raise self._mistake("Extra data")


def _may_be_cut(error: Exception) -> bool:
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or error.pos + _MARGIN >= len(error.doc)
    )
