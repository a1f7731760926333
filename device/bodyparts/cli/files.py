"""`new`, `settings` and `check`: the kinds of file that people write."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from msgspec import json

from bodyparts.cli.games import DEFAULT, InstalledGames
from bodyparts.cli.output import deliver_template, output_option
from bodyparts.cli.settings import FILE, Settings
from bodyparts.gamekit import Refusal, count, slug
from bodyparts.mqtt.address import parse_address
from bodyparts.mqtt.topics import table_name
from bodyparts.prop.settings import spelled_out
from bodyparts.table.commented import as_toml
from bodyparts.table.desk.adventure import Adventure, parse_adventure
from bodyparts.table.errors import blaming
from bodyparts.table.setups import find_game, named_game, parse_setup, ready_made, software_dice, table_file
from bodyparts.table.toml_input import read_toml
from bodyparts.table.validate import parse
from bodyparts.web.address import advertised

# Where each station is on the robot as it is drawn. Left and right are the robot's own.
_BODY = ("hair", "eyes", "left arm", "right arm", "left leg", "right leg")


@click.command()
@click.argument("game", default=DEFAULT)
@click.option("--players", type=click.IntRange(1, 6), metavar="N", help="How many play.")
@output_option
def new(game: str, players: int | None, output: Path | None) -> None:
    """Print a table file of GAME, commented and ready to play."""
    chosen = find_game(InstalledGames(), game)
    deliver_template(table_file(chosen, ready_made(chosen, players)), output)


@click.command()
@output_option
def settings(output: Path | None) -> None:
    """Print the default settings, commented."""
    heading = "Body Parts settings, for --config FILE. Any line may be left out."
    deliver_template(as_toml(Settings(prop=spelled_out()), heading), output)


@click.command()
@click.argument("file", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def check(file: Path, as_json: bool) -> None:
    """Check a table, adventure or settings FILE, and print what it means."""
    data = read_toml(file)
    with blaming(file):
        meaning = (_adventure if _is_adventure(data) else _table if _is_table(data) else _settings)(data)
    if as_json:
        click.echo(json.encode(meaning))
    else:
        click.echo("\n".join(_describe(json.decode(json.encode(meaning)))))


def _is_adventure(data: dict[str, Any]) -> bool:
    """It is known by its scenes, or else by its title, unless its game's tables have those too."""
    games, keys = InstalledGames(), {slug(key) for key in data}
    name = slug(str(named_game(data) or ""))
    table_keys = set(games[name].setup_type.__struct_encode_fields__) if name in games else set()
    return bool((keys - table_keys) & {"scenes", "scene", "title"})


def _adventure(data: dict[str, Any]) -> dict[str, object]:
    adventure = parse_adventure(data)
    game = find_game(InstalledGames(), adventure.game) if adventure.game else None
    return {
        "kind": "adventure",
        "game": game.name if game else None,
        "title": game.title if game else None,
        "remarks": list(_outline(adventure)),
        "adventure": adventure,
    }


def _outline(adventure: Adventure) -> Iterator[str]:
    """It quotes no secret and no note."""
    yield adventure.credit or "It does not say whose it is. Add a `credit`."
    reached = {each.id for scene in adventure.scenes for each in adventure.after(scene)} | {adventure.scenes[0].id}
    for n, scene in enumerate(adventure.scenes, 1):
        onward = [f"then {each.title}" for each in adventure.after(scene)] + ["an ending"] * scene.ending
        facts = [
            count(len(scene.text.split()), "word"),
            count(len(scene.secrets), "secret") if scene.secrets else "",
            f"with {', '.join(scene.cast)}" if scene.cast else "",
            " or ".join(onward),
            "" if scene.id in reached else "no scene leads here",
        ]
        heading = f"{scene.chapter}: " if scene.chapter else ""
        yield f"Scene {n}: {heading}{scene.title} ({'; '.join(filter(None, facts))})"
    for track in adventure.tracks:
        yield f"Track: {track.name}, at {track.at} of {track.steps}, {'shown' if track.shown else 'hidden'}"


def _is_table(data: dict[str, Any]) -> bool:
    """A table file names its game. One that does not is known by sharing more keys with a table than with settings."""
    if not data:
        raise Refusal("This file is empty. Make one with `bodyparts new` or `bodyparts settings`.")
    keys = {key.strip().casefold() for key in data}
    table_keys = InstalledGames()[DEFAULT].setup_type.__struct_fields__
    return named_game(data) is not None or len(keys & set(table_keys)) > len(keys & set(Settings.__struct_fields__))


def _table(data: dict[str, Any]) -> dict[str, object]:
    game, setup = parse_setup(InstalledGames(), data, DEFAULT)
    state = game.start(setup, software_dice(0))
    shown = {"players": game.players(state), "stations": game.stations(state), "state": game.view(state)}
    return {
        "kind": "table",
        "game": game.name,
        "title": game.title,
        **shown,
        "remarks": game.describe(state),
        "table": setup,
    }


def _settings(data: dict[str, Any]) -> dict[str, object]:
    read = parse(data, Settings)
    # The daemon makes these checks as it starts. Those that depend on its machine, such as a port's, are left to it.
    table_name(read.mqtt.table)
    if read.web.advertise.strip():
        advertised(read.web.advertise, read.web.port)
    shown = json.decode(json.encode(read))
    if read.mqtt.broker.strip():
        # Checked, and shown without its password.
        shown["mqtt"]["broker"] = parse_address(read.mqtt.broker, "", "").url
    shown["prop"]["pins"] = read.prop.wiring
    return {"kind": "settings", "settings": shown}


def _placing(stations: list[dict[str, Any]]) -> Iterator[str]:
    used = {station["n"]: station for station in stations}
    for n, place in enumerate(_BODY, 1):
        shown = ", ".join(filter(None, map(used.get(n, {}).get, ("title", "value", "detail"))))
        yield f"Station {n}: {shown or 'empty'} (on the robot's {place})"


def _describe(meaning: dict[str, Any]) -> Iterator[str]:
    if meaning["kind"] == "adventure":
        yield f"This is a good adventure for {meaning['title'] or 'any game'}: {meaning['adventure']['title']}"
        yield from meaning["remarks"]
        return
    if meaning["kind"] == "settings":
        yield "These settings are good."
        sections = meaning["settings"]
    else:
        yield f"This is a good table of {meaning['title']} ({meaning['game']})."
        yield f"Players: {', '.join(meaning['players'].values())}"
        yield from _placing(meaning["stations"])
        yield from meaning["remarks"]
        sections = {name: section for name, section in meaning["table"].items() if isinstance(section, dict)}
    for name, section in sections.items():
        yield f"[{name}]"
        yield from (f"  {key} = {json.encode(value).decode()}" for key, value in section.items())
