"""An adventure: scenes to read aloud, with the GM's secrets, characters and progress tracks."""

import difflib
import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from bodyparts.gamekit import slug, up_to
from bodyparts.table.errors import Malformed, TooLarge
from bodyparts.table.validate import Invalid, Where, parse, pick

# As JSON. With its comments, the file is then still under the limit on TOML.
LARGEST_ADVENTURE = 192 * 1024
LONGEST_TITLE = 60
LONGEST_PASSAGE = 4000
MOST_STEPS = 20

MULTILINE = Meta(extra={"multiline": True}, extra_json_schema={"multiline": True})
Title = Annotated[str, up_to(LONGEST_TITLE, least=1)]
Passage = Annotated[str, up_to(LONGEST_PASSAGE), MULTILINE]
About = Annotated[str, up_to(200)]
Secret = Annotated[str, up_to(1000, least=1), MULTILINE]

# Every view asks for the id of every scene.
_id = lru_cache(maxsize=512)(slug)


class Character(Struct, frozen=True):
    name: Title
    about: Annotated[About, Meta(description="What the players can see or know")] = ""
    notes: Annotated[Passage, Meta(description="For the GM alone")] = ""


class Track(Struct, frozen=True):
    name: Title
    steps: Annotated[int, Meta(ge=1, le=MOST_STEPS, description="How many steps fill it")] = 6
    at: Annotated[int, Meta(ge=0, le=MOST_STEPS, description="How many are filled")] = 0
    shown: Annotated[bool, Meta(description="Whether the players see it")] = False


class Scene(Struct, frozen=True):
    title: Annotated[Title, Meta(description="The players see it once the scene is shown")]
    chapter: Annotated[str, up_to(LONGEST_TITLE), Meta(description="A heading that it shares, such as a day")] = ""
    when: Annotated[str, up_to(120), Meta(description="For the GM alone: what leads here")] = ""
    text: Annotated[Passage, Meta(description="To read aloud. A blank line starts a paragraph.")] = ""
    notes: Annotated[Passage, Meta(description="For the GM alone: how to run it")] = ""
    secrets: Annotated[
        tuple[Secret, ...], Meta(max_length=20, description="Each is hidden until the GM reveals it")
    ] = ()
    cast: Annotated[tuple[Title, ...], Meta(max_length=12, description="Who is here, by their names in the cast")] = ()
    next: Annotated[
        tuple[Title, ...],
        Meta(max_length=12, description="Scenes that may follow, by title. With none, the one below."),
    ] = ()
    ending: Annotated[bool, Meta(description="The story can end here")] = False

    @property
    def id(self) -> str:
        return _id(self.title)


class Adventure(Struct, frozen=True, kw_only=True):
    title: Title
    game: Annotated[str, up_to(LONGEST_TITLE), Meta(description="The game that it is for. Empty, it is for any.")] = ""
    credit: Annotated[str, up_to(200), Meta(description="Whose it is, in a sentence")] = ""
    summary: Annotated[str, up_to(300), Meta(description="What it is about, with no spoilers")] = ""
    notes: Annotated[Passage, Meta(description="For the GM alone: what to know before starting")] = ""
    cast: Annotated[tuple[Character, ...], Meta(max_length=60, description="One for each character")] = ()
    tracks: Annotated[tuple[Track, ...], Meta(max_length=12, description="One for each progress track")] = ()
    scenes: Annotated[tuple[Scene, ...], Meta(min_length=1, max_length=200, description="One for each scene")]

    @property
    def id(self) -> str:
        return slug(self.title)

    def scene(self, name: str) -> Scene | None:
        """By its id or its title."""
        wanted = _id(name)
        return next((scene for scene in self.scenes if scene.id == wanted), None)

    def after(self, scene: Scene) -> list[Scene]:
        if scene.next:
            return [found for title in scene.next if (found := self.scene(title))]
        n = self.scenes.index(scene)
        return [] if scene.ending else list(self.scenes[n + 1 : n + 2])

    def cast_of(self, scene: Scene) -> list[Character]:
        by_name = {character.name: character for character in self.cast}
        return [by_name[name] for name in scene.cast]


def secret_id(secret: str) -> str:
    """It goes by the words, so that no edit can put an unrevealed secret in the place of a revealed one."""
    return hashlib.blake2b(json.encode(secret.split()), digest_size=6).hexdigest()


def flowed(text: str) -> str:
    """Each paragraph on one line, however its file wrapped it, with a blank line between them."""
    return "\n\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))))


def parse_adventure(data: object) -> Adventure:
    """With every mention of a scene or a character spelt as that one is."""
    adventure = parse(data, Adventure)
    if len(json.encode(adventure)) > LARGEST_ADVENTURE:
        raise TooLarge(f"This adventure is larger than the limit of {LARGEST_ADVENTURE // 1024} KB. Split it in two.")
    _check_named(adventure.title, ("title",))
    titles = _distinct((scene.title for scene in adventure.scenes), "scenes", "title")
    names = _distinct((character.name for character in adventure.cast), "cast", "name")
    _distinct((track.name for track in adventure.tracks), "tracks", "name")
    for n, track in enumerate(adventure.tracks):
        if track.at > track.steps:
            raise Invalid(("tracks", n, "at"), f"must be at most the track's {track.steps} steps")
    scenes = (
        replace(
            scene,
            secrets=tuple({secret_id(secret): secret for secret in scene.secrets}.values()),
            cast=tuple(dict.fromkeys(_meant(scene.cast, names, "character", ("scenes", n, "cast")))),
            next=tuple(dict.fromkeys(_meant(scene.next, titles, "scene", ("scenes", n, "next")))),
        )
        for n, scene in enumerate(adventure.scenes)
    )
    return replace(adventure, scenes=tuple(scenes))


def _check_named(name: str, where: Where) -> None:
    if not slug(name):
        raise Invalid(where, "needs a letter or a digit")


def _distinct(names: Iterable[str], section: str, key: str) -> list[str]:
    seen: dict[str, str] = {}
    for n, name in enumerate(names):
        _check_named(name, (section, n, key))
        if slug(name) in seen:
            raise Invalid((section, n, key), f"is '{name}', like an earlier one. Make them differ")
        seen[slug(name)] = name
    return list(seen.values())


def _meant(typed: Sequence[str], known: Sequence[str], what: str, where: Where) -> Iterator[str]:
    for n, name in enumerate(typed):
        try:
            yield pick(name, known, what)
        except Malformed:
            near = difflib.get_close_matches(name, known, n=1, cutoff=0.5)
            cure = f"Perhaps it means '{near[0]}'" if near else f"Add one called '{name}', or take it out"
            raise Invalid((*where, n), f"names no {what}. {cure}") from None
