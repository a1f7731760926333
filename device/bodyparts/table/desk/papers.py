"""What the GM keeps: notes, a cast, progress tracks and the adventure. Nothing here changes anything."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TypeVar

from msgspec import json
from msgspec.structs import replace

from bodyparts.gamekit import Refusal, same_name
from bodyparts.table.desk import commands as do
from bodyparts.table.desk.adventure import Adventure, Character, Track, parse_adventure
from bodyparts.table.desk.adventure_files import check_is_for, shipped
from bodyparts.table.errors import Malformed
from bodyparts.table.records import Desk, GmNote
from bodyparts.table.setups import AnyGame
from bodyparts.table.validate import pick

Named = TypeVar("Named", Character, Track)

# As JSON. The GM's view carries it at every revision.
LARGEST_DESK = 128 * 1024
MOST_TRACKS = 24

_NO_NOTE = "That note is no longer on the desk."


@dataclass(frozen=True)
class Papers:
    desk: Desk = field(default_factory=Desk)
    adventure: Adventure | None = None

    @cached_property
    def edition(self) -> str:
        """It changes whenever the adventure does."""
        return hashlib.blake2b(json.encode(self.adventure), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Kept:
    papers: Papers
    # What the whole table is told, if anything.
    news: str = ""


def keep(papers: Papers, command: do.Keeping, game: AnyGame, revision: int) -> Kept:
    match command:
        case do.StartAdventure(name):
            adventures = shipped(game)
            kept = _load(papers, adventures[pick(name, adventures, "adventure")], revision, edit=False)
        case do.LoadAdventure(data, edit):
            kept = _load(papers, check_is_for(game, parse_adventure(data)), revision, edit=edit)
        case do.CloseAdventure():
            if not papers.adventure:
                raise Refusal("No adventure is loaded.")
            kept = Kept(Papers(replace(papers.desk, tracks=_own_tracks(papers), begun=0)))
        case do.MoveTrack(name, at):
            track = _find(papers.desk.tracks, name, "track")
            if at > track.steps:
                raise Malformed(f"at must be a whole number from 0 to {track.steps}.")
            desk = replace(papers.desk, tracks=_put(papers.desk.tracks, replace(track, at=at), track))
            news = f"{track.name}: {at} of {track.steps}" if track.shown and at != track.at else ""
            kept = Kept(Papers(desk, papers.adventure), news)
        case _:
            kept = Kept(Papers(_edit(papers.desk, command, revision), papers.adventure))
    if len(kept.papers.desk.tracks) > MOST_TRACKS:
        raise Refusal(f"The desk holds {MOST_TRACKS} tracks at most. Remove one first.")
    if len(json.encode(kept.papers.desk)) > LARGEST_DESK:
        raise Refusal(f"The desk is full, at {LARGEST_DESK // 1024} KB. Remove a note or a character first.")
    return kept


def _edit(desk: Desk, command: do.Keeping, revision: int) -> Desk:
    match command:
        case do.KeepNote(text, note) if any(each.id == note for each in desk.notes):
            return replace(desk, notes=tuple(replace(n, text=text) if n.id == note else n for n in desk.notes))
        case do.KeepNote(text):
            # Also when another console has removed the note that this rewrites, so that the words are not lost.
            return replace(desk, notes=(*desk.notes, GmNote(revision, text)))
        case do.DropNote(note):
            if not any(each.id == note for each in desk.notes):
                raise Refusal(_NO_NOTE)
            return replace(desk, notes=tuple(each for each in desk.notes if each.id != note))
        case do.KeepCharacter(name, about, notes, was):
            return replace(desk, cast=_put(desk.cast, Character(name, about, notes), _named(desk.cast, was)))
        case do.DropCharacter(name):
            gone = _find(desk.cast, name, "character")
            return replace(desk, cast=tuple(each for each in desk.cast if each is not gone))
        case do.KeepTrack(name, steps, shown, was):
            old = _named(desk.tracks, was)
            track = Track(name, steps, min(steps, old.at) if old else 0, shown)
            return replace(desk, tracks=_put(desk.tracks, track, old))
        case do.DropTrack(name):
            dropped = _find(desk.tracks, name, "track")
            return replace(desk, tracks=tuple(each for each in desk.tracks if each is not dropped))
    raise TypeError(type(command))


def _named(among: Sequence[Named], name: str | None) -> Named | None:
    return next((each for each in among if name and same_name(each.name, name)), None)


def _find(among: Sequence[Named], name: str, what: str) -> Named:
    if found := _named(among, name):
        return found
    raise Refusal(f"The desk has no {what} called '{name}'.")


def _put(among: Sequence[Named], new: Named, old: Named | None) -> tuple[Named, ...]:
    if (namesake := _named(among, new.name)) and namesake is not old:
        raise Refusal(f"The desk already has '{namesake.name}'. Give this one another name.")
    return tuple(new if each is old else each for each in among) if old else tuple(chain(among, [new]))


def _own_tracks(papers: Papers) -> tuple[Track, ...]:
    """Those that the adventure did not bring."""
    brought = papers.adventure.tracks if papers.adventure else ()
    return tuple(track for track in papers.desk.tracks if not _named(brought, track.name))


def _load(papers: Papers, adventure: Adventure, revision: int, *, edit: bool) -> Kept:
    desk, before = papers.desk, papers.adventure
    if before and (edit or before.id == adventure.id):
        # Only the tracks that this edition changes are touched, since the GM may have changed or removed the others.
        changed = [track for track in adventure.tracks if track not in before.tracks]
        removed = [track for track in before.tracks if not _named(adventure.tracks, track.name)]
        tracks, news = tuple(each for each in desk.tracks if not _named(removed, each.name)), ""
    else:
        desk, changed, tracks = replace(desk, begun=revision), list(adventure.tracks), _own_tracks(papers)
        news = f"The adventure begins: {adventure.title}"
    for track in changed:
        old = _named(tracks, track.name)
        tracks = _put(tracks, replace(track, at=min(old.at, track.steps)) if old else track, old)
    return Kept(Papers(replace(desk, tracks=tracks), adventure), news)
