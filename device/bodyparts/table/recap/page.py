"""The recap as one web page, which has no script and fetches nothing."""

import base64
import html
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

from bodyparts import gamekit
from bodyparts.table.exporting import Chunks, joined, printable
from bodyparts.table.recap.awards import listed
from bodyparts.table.recap.reading import Reading
from bodyparts.table.recap.story import Chapter, Line, Passage, passages, settled
from bodyparts.table.recap.summing import Summing
from bodyparts.table.recap.wear import COLUMNS, Course, Wear
from bodyparts.table.records import Entry, Narration, Reveal, SceneShown, SentNote
from bodyparts.table.saves import Save
from bodyparts.table.setups import AnyGame

_STYLES = Path(__file__).with_name("page.css")
_FONT = Path(gamekit.__file__).with_name("fonts") / "nunito-black-latin.ttf"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
_ROBOT = (
    '<svg class="robot" viewBox="0 0 64 60" aria-hidden="true"><path class="aerial" d="M32 14V7"/>'
    '<circle class="lamp" cx="32" cy="5" r="4"/><rect class="head" x="4" y="14" width="56" height="44" rx="13"/>'
    '<rect class="visor" x="10" y="21" width="44" height="30" rx="8"/>'
    '<path class="smile" d="M17 35q5-8 10 0M37 35q5-8 10 0M26 42q6 5 12 0"/></svg>'
)
_CHART_HEIGHT = 32
# A chapter's heading needs about this many columns over the chart.
_HEADING_COLUMNS = 40


def page_chunks(save: Save, game: AnyGame) -> Chunks:
    with save.reading() as journal, journal.snapshot():
        yield from joined(piece.encode() for piece in _page(Reading(journal, game)))


def _text(text: str) -> str:
    return html.escape(printable(text))


def _tag(name: str, text: str, look: str = "") -> str:
    """An element that holds anyone's text, in any direction. With no text there is no element."""
    classes = f' class="{look}"' if look else ""
    return f'<{name}{classes} dir="auto">{_text(text)}</{name}>' if text else ""


def _paragraphs(text: str) -> str:
    return "".join(_tag("p", each) for each in text.split("\n\n"))


def _page(reading: Reading) -> Iterator[str]:
    game, summing = reading.game, Summing(reading)
    title = reading.title or reading.head.name
    font = base64.b64encode(_FONT.read_bytes()).decode()
    yield (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><link rel="icon" href="data:,">'
        f"<title>{_text(title)} · {_text(game.title)}</title>\n<style>\n{_STYLES.read_text(encoding='utf-8')}"
        "/* Nunito, copyright The Nunito Project Authors, under the SIL Open Font License 1.1. */\n"
        f'@font-face {{ font-family: "Nunito Black"; font-weight: 900; src: url(data:font/ttf;base64,{font}); }}\n'
        "</style></head><body>\n"
    )
    over = f"{game.title} · {reading.head.name}" if reading.title else game.title
    heading = _tag("p", over, "eyebrow") + _tag("h1", title) + _tag("p", reading.summary)
    yield f"<header>{_ROBOT}{heading}</header>\n<main>"
    if reading.present.cast:
        players = (f"<li>{_tag('b', name)}{_tag('span', role)}</li>" for name, role in reading.present.cast.values())
        yield f'<section><h2>The cast</h2><ul class="cast">{"".join(players)}</ul></section>\n'
    yield '<nav><a href="#ending">Skip to how it all came out</a></nav>\n<article>'
    # The first step says only that the game began.
    sources = summing.watching(settled(reading.everything()))
    told = passages(each for n, each in enumerate(sources) if n or (isinstance(each, Entry) and each.command))
    yield from _story(told)
    yield '</article>\n<div id="ending">'
    yield from _closing(reading, summing)
    credits_ = _tag("p", game.credit) + _tag("p", reading.credit and f"{reading.title}: {reading.credit}")
    yield f"</div></main>\n<footer>{credits_}</footer></body></html>\n"


def _story(told: Iterable[Passage]) -> Iterator[str]:
    empty, level = True, 2
    for are_lines, run in itertools.groupby(told, lambda each: isinstance(each, Line)):
        empty = False
        yield '<ul class="lines">' * are_lines
        for passage in run:
            level = 3 if isinstance(passage, Chapter) else level
            yield _passage(passage, level) + "\n"
        yield "</ul>" * are_lines
    if empty:
        yield '<p class="dim">Nothing has happened yet.</p>'


def _passage(passage: Passage, level: int) -> str:
    match passage:
        case Line(text, tone, faces, notable):
            dice = "".join(f"<b>{face}</b>" for face in faces)
            rolled = f'<span class="dice"><i>Rolled </i>{dice}</span>' if faces else ""
            return f'<li class="{tone}{"" if notable else " minor"}">{rolled}{_tag("span", text)}</li>'
        case Chapter(title):
            return _tag("h2", title, "chapter")
        case SceneShown(title=title, text=text, ending=ending):
            heading = _tag(f"h{level}", title)
            return f'<section class="scene{" ending" * ending}">{heading}{_paragraphs(text)}</section>'
        case Reveal(text):
            return f'<div class="scene">{_paragraphs(text)}</div>'
        case Narration(text):
            return f'<div class="narration">{_paragraphs(text)}</div>'
        case SentNote():
            parties = f"{_tag('bdi', passage.sender_name)} to {_tag('bdi', passage.to_name)}"
            return f'<figure class="note"><figcaption>{parties}</figcaption>{_tag("p", passage.text)}</figure>'


def _closing(reading: Reading, summing: Summing) -> Iterator[str]:
    leavers = [f"{name} ({role})" if role else name for name, role in summing.leavers()]
    standing = reading.present.standing + [f"Left along the way: {listed(leavers)}."] * bool(leavers)
    if standing:
        yield f'<section><h2>How things stand</h2><div class="card">{"".join(_tag("p", s) for s in standing)}</div>'
        yield "</section>\n"
    if courses := summing.wear.courses():
        yield '<section><h2>Wear and tear</h2><p class="dim">Higher is more worn, and red is out of action.</p>'
        yield f'<div class="card wear">{_axis(summing.wear)}'
        yield from (_chart(course, summing.wear) for course in courses)
        yield "</div></section>\n"
    if prizes := summing.prizes():
        yield '<section><h2>Awards</h2><ul class="awards">'
        yield from (f"<li>{_tag('h3', p.title)}{_tag('b', p.winners)}{_tag('p', p.why)}</li>\n" for p in prizes)
        yield "</ul></section>\n"
    yield _tag("p", summing.caveat, "dim")


def _marks(wear: Wear) -> dict[int, str]:
    """The chapters that there is room to name."""
    marks: dict[int, str] = {}
    for column, title in sorted(wear.chapters.items()):
        if column + _HEADING_COLUMNS <= COLUMNS and (not marks or column - max(marks) >= _HEADING_COLUMNS):
            marks[column] = title
    return marks


def _axis(wear: Wear) -> str:
    marks = _marks(wear)
    spans = (
        f'<span style="left:{start / COLUMNS:.1%};width:{(end - start) / COLUMNS:.1%}">{_text(marks[start])}</span>'
        for start, end in itertools.pairwise([*marks, COLUMNS])
    )
    return f'<div class="axis" aria-hidden="true">{"".join(spans)}</div>' if marks else ""


def _chart(course: Course, wear: Wear) -> str:
    """A bar for each stretch at one level. As new is a sliver, and not there at all is nothing."""
    bars, column, outs = [], 0, 0
    for level, run in itertools.groupby(course.levels()):
        width = len(list(run))
        if level is not None:
            height = 3 + level * (_CHART_HEIGHT - 3)
            look = "out" if level == 1 else "worn" if level else "fresh"
            outs += level == 1
            box = f'x="{column}" y="{_CHART_HEIGHT - height:.0f}" width="{width}" height="{_CHART_HEIGHT}"'
            bars.append(f'<rect class="{look}" {box}/>')
        column += width
    rules = "".join(f"M{column} 0v{_CHART_HEIGHT}" for column in list(_marks(wear))[1:])
    worst = max((level or 0 for level in course.levels()), default=0)
    spoken = f"Out of action {gamekit.count(outs, 'time')}" if outs else f"At worst {worst:.0%} worn"
    return (
        f"<figure><figcaption>{_tag('b', course.name)}{_tag('span', course.reading)}</figcaption>"
        f'<svg viewBox="0 0 {COLUMNS} {_CHART_HEIGHT}" preserveAspectRatio="none" role="img" aria-label="{spoken}">'
        f'{"".join(bars)}<path d="{rules}"/></svg></figure>\n'
    )
