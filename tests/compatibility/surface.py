"""All that is public, as names and facts, and the ways in which a later version may differ."""

import inspect
import json
import math
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

import click
import paho.mqtt.client as paho
from msgspec import inspect as kinds

from bodyparts import gamekit
from bodyparts.cli.main import main
from bodyparts.cli.settings import Settings
from bodyparts.table.commands import ADDED, SHARED, Envelope, verb
from bodyparts.table.managing import HOST_COMMANDS
from bodyparts.table.records import Archive
from bodyparts.table.views import GmView, GuestView, SeatView, View
from tests.compatibility.schemas import views_of
from tests.daemon import Daemon, until
from tests.hosting import GAMES

PINS = Path(__file__).with_name("public.txt")

# The daemon, which also prints every route that it has put together.
_TELLING = """
from bodyparts.web.server import WebServer
start = WebServer.start
def tell(server):
    for route in server.app.router.routes():
        print("route", route.method, route.resource.canonical, flush=True)
    return start(server)
WebServer.start = tell
import bodyparts.cli.__main__
"""


def _listed(word, names):
    return " ".join([word, *sorted(map(str, names))])


def _command_line(command, name):
    yield name, _listed("needs", (each.opts[0] for each in command.params if each.required))
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield from ((f"{name} argument {n}", each.name) for n, each in enumerate(arguments, 1))
    for option in (each for each in command.params if isinstance(each, click.Option)):
        yield from ((f"{name} {flag}", "flag" if option.is_flag else "value") for flag in option.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from _command_line(command.get_command(context, word), f"{name} {word}")


def _shape(kind, name, *, taken):
    """What is `taken` from outside may come to need less and allow more. What is given out may only gain fields."""
    match kind:
        case kinds.Metadata():
            yield from _shape(kind.type, name, taken=taken)
        case kinds.UnionType():
            options = [each for each in kind.types if not isinstance(each, kinds.NoneType)]
            for n, option in enumerate(options):
                yield from _shape(option, f"{name}|{n}" if n else name, taken=taken)
        case kinds.StructType() if name.endswith(".options[].fields[]"):
            yield name, "field"
        case kinds.StructType():
            if taken:
                yield name, _listed("needs", (field.encode_name for field in kind.fields if field.required))
            for field in kind.fields:
                yield from _shape(field.type, f"{name}.{field.encode_name}", taken=taken)
        case kinds.DictType():
            yield from _shape(kind.value_type, f"{name}.*", taken=taken)
        case kinds.VarTupleType() | kinds.ListType():
            yield from _shape(kind.item_type, f"{name}[]", taken=taken)
        case kinds.LiteralType():
            yield name, _listed("among", (json.dumps(value).replace(" ", "_") for value in kind.values))
        case kinds.IntType() | kinds.FloatType() if taken:
            yield name, f"{'int' if isinstance(kind, kinds.IntType) else 'float'} {kind.ge}..{kind.le}"
        case kinds.StrType() if taken:
            yield name, f"str {kind.min_length}..{kind.max_length}"
        case _:
            yield name, type(kind).__name__.removesuffix("Type").lower()


def _typed(shape, name, *, taken=True):
    return _shape(kinds.type_info(shape), name, taken=taken)


def _signature(function, name):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    yield f"{name}()", _listed("needs", (each.name for each in parameters if each.default is each.empty))
    for n, each in enumerate(parameters, 1):
        place = "by name" if each.kind == each.KEYWORD_ONLY else f"at {n}"
        default = "a function" if inspect.isfunction(each.default) else repr(each.default)
        yield f"{name}({each.name})", place + ("" if each.default is each.empty else f", by default {default}")


def _python(thing, name):
    if inspect.isfunction(thing):
        yield from _signature(thing, name)
    elif inspect.isclass(thing):
        yield name, _listed("needs", getattr(thing, "__abstractmethods__", ()))
        if not issubclass(thing, Exception | gamekit.Game):
            yield from _signature(thing, name)
        own = vars(thing).keys() | inspect.get_annotations(thing).keys()
        for member in (each for each in own if each[0] != "_"):
            value = getattr(thing, member, None)
            if inspect.isfunction(value):
                yield from _signature(value, f"{name}.{member}")
            else:
                yield f"{name}.{member}", "attribute"
    elif get_args(thing) and all(isinstance(each, str) for each in get_args(thing)):
        yield name, _listed("among", get_args(thing))
    else:
        yield name, repr(thing) if isinstance(thing, int) else "type"


def _served():
    """The routes, the topics and the ready file, from a real daemon."""
    command, heard = (sys.executable, "-c", _TELLING, "emulate"), {}
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Daemon(Path(folder), "--emulated-camera", command=command)) as daemon,
    ):
        yield from ((f"ready-file.{key}", "str") for key in daemon.ready)
        for line in daemon.output().splitlines():
            if line.startswith(("route GET", "route POST")) and " /static" not in line:
                yield line, "served"
        client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        client.on_message = lambda _, __, message: heard.setdefault(message.topic, message)
        client.connect("127.0.0.1", urlsplit(daemon.ready["mqtt"]).port)
        client.subscribe("#")
        client.loop_start()
        try:
            until(lambda: len(heard) >= 8, "the retained topics")
            daemon.do("broadcast", player="player-1")
            until(lambda: len(heard) >= 10, "the countdown and its event")
        finally:
            client.disconnect()
            client.loop_stop()
    for topic, message in heard.items():
        yield f"topic {topic}", "retained" if message.retain else "passing"
        if not message.retain:
            yield f"topic {topic} keys", _listed("among", json.loads(message.payload))


def surface():
    facts = [*_command_line(main, "bodyparts"), *_served(), *_typed(Settings, "settings")]
    facts += [*_typed(Archive, "export"), *_typed(Envelope, "any command")]
    for command in (*SHARED, *ADDED):
        facts += _typed(command, f"any game's {verb(command)}")
    for name, command in HOST_COMMANDS.items():
        facts += _typed(command, f"host {name}")
    public = dict(_typed(View, "view", taken=False))
    facts += public.items()
    for role, view in (("seat's", SeatView), ("GM's", GmView), ("guest's", GuestView)):
        facts += [(f"{role} {key}", fact) for key, fact in _typed(view, "view", taken=False) if key not in public]
    for name, game in GAMES.items():
        facts += _typed(game.setup_type, f"{name} table")
        for command in game.commands:
            facts += _typed(command, f"{name} command {verb(command)}")
        view = _typed(views_of(game)[0], "view", taken=False)
        facts += [(f"{name} {key}", fact) for key, fact in view if key not in public]
    for name in gamekit.__all__:
        facts += _python(getattr(gamekit, name), f"gamekit.{name}")
    return dict(facts)


def _range(words):
    low, high = words[0].split("..")
    return -math.inf if low == "None" else float(low), math.inf if high == "None" else float(high)


def _keeps(was, now):
    (kind, *before), (same, *after) = was.split(), now.split()
    if was == now or kind != same:
        return was == now
    if kind in ("needs", "among"):
        return set(after) <= set(before) if kind == "needs" else set(after) >= set(before)
    if kind in ("int", "float", "str") and before and after:
        return _range(after)[0] <= _range(before)[0] and _range(before)[1] <= _range(after)[1]
    return False


def breaches(pins, now):
    found = [(name, was, now.get(name, "gone")) for name, was in pins.items()]
    return [f"{name}: was '{was}', and is '{fact}'" for name, was, fact in found if not _keeps(was, fact)]


def pinned():
    lines = PINS.read_text(encoding="utf-8").splitlines() if PINS.exists() else []
    return dict(line.split(" = ", 1) for line in lines)


def pin(facts):
    """Add what is new. A line that is already there stays as it is."""
    facts = facts | pinned()
    PINS.write_text("".join(f"{name} = {facts[name]}\n" for name in sorted(facts)), encoding="utf-8", newline="\n")
