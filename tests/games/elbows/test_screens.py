import msgspec
import pytest

from bodyparts.gamekit import Canvas
from bodyparts.games.elbows import GAME
from bodyparts.games.elbows.anatomy import PIECES
from bodyparts.games.elbows.drawing import FLIGHT_SECONDS
from bodyparts.games.elbows.setup import Build, Gear
from tests.games.elbows.fight import DISK, FOE, FRIEND, ROCKET, SPHERE, SPINNER, TOA, Fight, build, do, foe
from tests.legible import assert_legible


def drawn(card, age=60):
    canvas = Canvas(age)
    GAME.draw(card, canvas)
    assert canvas.image.crop((0, Canvas.TALL_FOOT, 128, 64)).getbbox() is None
    return canvas


def test_every_loss_looks_different_on_the_figure():
    fights = [Fight(), *(Fight().lose(TOA, piece) for piece in PIECES)]
    fights += [Fight().lose(TOA, piece, to="broken") for piece in PIECES[1:]]
    fights += [Fight().do(do.SetHead(TOA, facing)) for facing in ("front", "right", "back", "left")]
    assert len({drawn(fight.station(1)).image.crop((0, 0, 51, 54)).tobytes() for fight in fights}) == len(fights)


@pytest.mark.parametrize(("weapon", "face"), [(SPHERE, 2), (SPHERE, 1), (SPHERE, 15), (ROCKET, 20)])
def test_the_piece_that_was_hit_flies_off_and_then_the_screen_rests(weapon, face):
    card = Fight(build(weapon)).lose(FOE, "left-hip").attack(face).station(2)
    frames = [drawn(card, FLIGHT_SECONDS * n / 5) for n in range(6)]
    assert len({frame.image.tobytes() for frame in frames}) == 6
    assert [frame.stale_in < 1 for frame in frames] == [True] * 5 + [False]


def test_a_target_with_no_station_is_hit_on_the_attackers():
    fight = Fight(*[build(SPHERE)] * 6).attack(2)
    assert (fight.station(1).title, fight.station(1).detail, fight.station(1).struck) == ("Raider", "mask", 1)
    assert fight.do(do.Next()).station(1).title == "Ember"


@pytest.mark.parametrize("letter", ["W", '"', "Ж", "𝕎"])
def test_the_longest_names_fit_a_payload(letter):
    long = letter * 40
    gear = (Gear("tool", long, long), Gear("tool", long, long), *[Gear("spinner", long, long)] * 2)
    toa = Build(name=long, element=long, mask=long, gear=gear, picked_up=True)
    fight = Fight(toa, against=[toa]).do(do.SetHead(TOA, "right")).lose(TOA, "right-ankle", to="broken")
    for command in (do.SetTurn(1, 2, "toa"), do.UsePower(TOA, "mask"), do.Next(), do.Attack(TOA, FOE)):
        for card in GAME.stations(fight.do(command).state):
            assert len(msgspec.json.encode(card)) < 512
            assert_legible(card, GAME)


def test_a_result_stays_on_its_stations_while_others_act():
    fight = Fight(build(SPHERE), build(name="Gale"), build(name="Rime")).attack(2).do(do.Move(FRIEND))
    assert [(fight.station(n).detail, fight.station(n).face) for n in (1, 4)] == [("HIT!", 2), ("mask", 2)]
    assert not fight.station(4).struck, "the mask flies only once"
    assert (fight.do(do.Next()).station(4).face, fight.station(1).face) == (0, 2)
    assert fight.do(do.Next()).station(1).detail == "Fire, Mimicry"


@pytest.mark.parametrize("weapon", [SPHERE, ROCKET, DISK, SPINNER])
def test_every_outcome_of_a_die_can_be_read(weapon):
    for lost, articulation in (((), "limited"), (PIECES, "full")):
        for face in (1, 2, 7, 9, 20):
            fight = Fight(build(weapon), against=[foe(articulation=articulation)]).lose(FOE, *lost)
            assert_legible(fight.attack(face).station(2), GAME)
