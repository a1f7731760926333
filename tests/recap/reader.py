"""Reads a recap's page as a person would, with no browser."""

from html.parser import HTMLParser

from bodyparts.table import transfer
from bodyparts.table.recap.page import page_chunks

_BLOCKS = {"h1", "h2", "h3", "p", "li", "figcaption", "nav"}


class Page(HTMLParser):
    """`lines` has the text of each block, with a space between its parts."""

    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self._blocks = html, [], [[]]
        self.feed(html)
        self.lines = [" ".join(" ".join(block).split()) for block in self._blocks if "".join(block).strip()]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag in _BLOCKS:
            self._blocks.append([])

    def handle_data(self, text):
        if self.tags and self.tags[-1][0] not in ("style", "title"):
            self._blocks[-1].append(text)

    def between(self, first, last):
        return self.lines[self.lines.index(first) + 1 : self.lines.index(last)]

    @property
    def story(self):
        return self.between("Skip to how it all came out", "How things stand")

    def after(self, line):
        return self.lines[self.lines.index(line) + 1]

    def wear(self):
        """How each picture is described to a screen reader."""
        return [attributes["aria-label"] for tag, attributes in self.tags if attributes.get("role") == "img"]


def page_of(table):
    return Page(b"".join(page_chunks(table.host.save, table.host.table.game)).decode())


def markdown_of(table):
    return transfer.recap(table.host.save, table.host.table.game)


def both(table):
    return page_of(table).html + markdown_of(table)
