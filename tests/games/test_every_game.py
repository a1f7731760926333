"""What must hold for any installed game, over seeded random play."""

import asyncio
import random
import tomllib
from contextlib import closing

import pytest
from msgspec import json

from bodyparts.checker.guesses import filled as at_random
from bodyparts.checker.guesses import untouched as with_defaults
from bodyparts.checker.playing import RandomGame
from bodyparts.gamekit import ANY_PLAYER, Canvas, Moment, Refusal
from bodyparts.table import transfer
from bodyparts.table.commands import GM, SHARED, Viewer, by_verb, decode
from bodyparts.table.errors import Forbidden
from bodyparts.table.setups import parse_setup, software_dice, table_file
from tests.hosting import GAMES, Hosting
from tests.robot import Play

HISTORY = ("undo", "redo")

pytestmark = pytest.mark.parametrize("name", GAMES)


@pytest.fixture
def luck(each_seed):
    return random.Random(each_seed)


@pytest.fixture
def table(name, luck, tmp_path):
    game = GAMES[name]
    setup = game.ready_made(luck.choice([None, *game.player_counts]))
    with closing(Hosting(tmp_path, name, setup, luck.randrange(1000))) as hosting:
        yield hosting


def move(table, luck):
    """Play one offered command. Each kind is as likely as another, and an open roll is mostly answered."""
    kinds = {}
    for choice in table.host.table.choices:
        if not table.host.table.offering.is_no_step(choice):
            kinds.setdefault(choice.command["do"], []).append(choice)
    for name in (*HISTORY, "note", "introduce"):
        kinds.pop(name, None)
    while True:
        choice = luck.choice(kinds["roll" if "roll" in kinds and luck.random() < 0.7 else luck.choice(list(kinds))])
        try:
            return table.send(at_random(choice, luck))
        except Refusal:
            assert choice.fields, f"{choice.label} was offered and then refused"


def test_every_offered_choice_is_accepted_from_its_owner(name, table, luck):
    game = GAMES[name]
    known, tables_own = by_verb((*game.commands, *SHARED)), by_verb(SHARED)
    for _ in range(60):
        state, countdown = table.host.table.state, table.host.table.countdown
        for choice in table.host.table.scene.choices:
            if (request := with_defaults(choice)) and request["do"] not in tables_own:
                command, _ = decode(request, known)
                assert game.owner(state, command) in (choice.owner, ANY_PLAYER), choice.label
                assert game.step(state, command, Moment(countdown, software_dice(0), choice.owner or "gm")).label
        move(table, luck)
        table.wait(luck.choice([0, 0, 0, 31]))


def test_play_never_dead_ends(name, luck, tmp_path):
    """The GM presses any ready button on the ready-made table, and dice keep being asked for."""
    with closing(Hosting(tmp_path, name, seed=luck.randrange(1000))) as table:
        rolls = []
        for step in range(300):
            ready = [c for c in table.host.view(GM).choices if not c.fields and c.command["do"] not in HISTORY]
            table.send(luck.choice(ready).command)
            rolls += [step] * (table.host.table.scene.prompt is not None)
    assert rolls and rolls[0] < 150 <= rolls[-1]


def test_the_checker_finds_no_mistake(name, luck):
    play = RandomGame(GAMES[name], luck)
    play.start()
    for _ in range(10):
        for _ in range(20):
            assert not play.over
            play.move()
        play.finish()
    assert play.sent and play.refused


def test_undo_and_redo_are_exact(table, luck):
    def shown():
        view = table.view(GM)
        return {key: view[key] for key in ("state", "stations", "prompt", "countdown")}

    history = [shown()]
    for _ in range(40):
        move(table, luck)
        history.append(shown())
    for expected in reversed(history[:-1]):
        table.do("undo")
        assert shown() == expected
    for expected in history[1:]:
        table.do("redo")
        assert shown() == expected


def test_a_restart_and_an_export_both_give_the_live_state(name, table, luck):
    for _ in range(3):
        for _ in range(15):
            move(table, luck)
        table.wait(601)
        before, state = table.view(GM), table.host.table.state
        table.restart()
        assert table.view(GM) == before
        assert table.host.table.state == state
    transfer.import_save(table.folder, GAMES, transfer.export(table.host.save).decode(), "Copy")
    table.manage("open-save", game=name, name="Copy")
    assert table.host.table.state == state


def test_no_seat_acts_for_another(table, luck):
    async def trespass():
        host = table.host
        for choice in host.table.choices:
            others = [player for player in host.table.scene.players if player != choice.owner]
            if others and choice.command["do"] not in ("note", "introduce") and (request := with_defaults(choice)):
                viewer = Viewer("seat", luck.choice(others))
                assert choice not in host.view(viewer).choices
                with pytest.raises(Forbidden):
                    await host.submit(viewer, request)

    for _ in range(20):
        table.run(trespass())
        move(table, luck)


def test_every_station_draws_from_a_small_payload_alone(name, table, luck):
    game = GAMES[name]
    for _ in range(60):
        move(table, luck)
        scene = table.host.table.scene
        assert len({station.n for station in scene.stations}) == len(scene.stations)
        for station in (*scene.stations, *(choice.picture for choice in scene.choices if choice.picture)):
            payload = json.encode(station)
            assert len(payload) < 512
            canvas = Canvas(luck.choice([0, 0.3, 99]))
            game.draw(json.decode(payload, type=game.station_type), canvas)
            assert canvas.image.getbbox()[3] <= Canvas.FOOT, f"{station} strays into the bottom line"


def test_any_state_can_be_written_as_a_table_file(name, table, luck):
    game = GAMES[name]
    for _ in range(4):
        setup = game.setup_of(table.host.table.state)
        assert parse_setup(GAMES, tomllib.loads(table_file(game, setup)), "") == (game, setup)
        for _ in range(15):
            move(table, luck)


def test_a_child_mashing_the_buttons_breaks_nothing(name, luck, tmp_path, caplog):
    places = [1, 2, 3, 4, 5, 6, "chest", "dial"]
    with closing(Play(tmp_path, name, seed=luck.randrange(1000))) as robot:
        robot.loop.set_exception_handler(lambda _, context: asyncio.log.logger.error("%s", context))
        for _ in range(120):
            kind = luck.random()
            if kind < 0.7:
                robot.tap(luck.choice(places))
            elif kind < 0.78:
                robot.hold(luck.choice(places))
            elif kind < 0.9:
                robot.turn(luck.choice([-2, -1, 1, 3]))
            else:
                robot.drop_die(luck.randint(1, 6))
        assert robot.view()["revision"] > 5
    assert not [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
