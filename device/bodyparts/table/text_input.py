"""Reads a text file that someone wrote, and names the slips that editors and chat programs make in one."""

import re
from pathlib import Path

from bodyparts.table.errors import Malformed, TooLarge

# How deep TOML and JSON may nest.
DEEPEST = 32
NOT_UTF8 = "this is not UTF-8 text. Save it as UTF-8 and try again"
# The closing quote is optional, so that a scan never starts again from a later quote.
QUOTED = r'"(?:[^"\\\n]|\\.)*+"?'


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise TooLarge(f"{path} is larger than the limit of {limit // 1024:,} KB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Malformed(f"{path}, line {line}: {NOT_UTF8}.") from None


def likely_cause(line: str) -> str | None:
    if "\0" in line:
        return NOT_UTF8
    if line.lstrip().startswith("```"):
        return "a Markdown fence (```), as copied from a chat. Delete that line, and its pair"
    # Inside straight quotes they are only text.
    outside = re.sub(r'"[^"]*"|#.*', "", line)
    if re.search("[“”‘’„«»]", outside):
        return 'curly quotes. Type straight ones (") instead'
    if odd := re.search(r"[^\S \t\r\n]|[\ufeff\u200b]", outside):
        return f"the invisible character U+{ord(odd[0]):04X}, such as a no-break space. Type the line again"
    return None
