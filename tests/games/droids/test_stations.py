import msgspec
import pytest

from bodyparts.gamekit import Canvas
from bodyparts.games.droids import GAME, content
from bodyparts.games.droids.parts import CONDITIONS, SLOTS, condition
from tests.games.droids.play import ONE, Play, do
from tests.legible import assert_legible


def drawn(panel, age=100):
    canvas = Canvas(age)
    GAME.draw(msgspec.json.decode(msgspec.json.encode(panel), type=GAME.station_type), canvas)
    return canvas.image


def test_a_failed_save_turns_the_stations_into_the_slots():
    play = Play("MAGNET (Arm, B1) [D8]", "HUSK (Leg) [Scrap]", "LAMP (Head) [D20]").fail()
    assert [(panel.n, panel.title, panel.value, panel.detail) for panel in GAME.stations(play.state)] == [
        (1, "MAGNET", "100%", "d8→d10"),
        (2, "HUSK", "SCRAP", ""),
        (3, "TORSO", "EMPTY", ""),
        (4, "LAMP", "50%", "d20→Scrap"),
        (5, "OTHER", "EMPTY", ""),
        (6, "NO RETRY", "", "Tinpot fails"),
    ]
    assert [c.stations for c in GAME.choices(play.state, None) if c.gesture == "key"] == [(1,), (4,), (6,)]


@pytest.mark.parametrize("slot", SLOTS)
def test_a_part_visibly_decays_with_every_step(slot):
    plays = [Play(f"X ({slot}) [{condition(die)}]") for die in CONDITIONS]
    pictures = [drawn(GAME.stations(play.state)[0]) for play in (*plays, Play())]
    lit = [sum(picture.histogram()[1:]) for picture in pictures[:6]]
    assert lit == sorted(set(lit), reverse=True)
    assert len({picture.tobytes() for picture in pictures}) == 8


def test_new_scrap_is_seen_to_fall():
    panel = GAME.stations(Play("X (Arm) [D20]").retry(1).state)[0]
    assert len({drawn(panel, age).tobytes() for age in (0, 0.5, 1)}) == 3


def test_the_longest_names_fit_a_payload_and_stay_above_the_foot():
    play = Play(*(f"{'🦾' * 40} ({slot}, HP9) [D20, wears on evens only]" for slot in SLOTS), house={"blow_out": True})
    hit = (do.SetScore(ONE, "hp", 0), do.Hit(ONE), 1)
    end = (do.SetWeek(2), do.SetScore(ONE, "mind", 0), do.NewDroid(ONE), do.RollScores(ONE))
    for command in (do.NameDroid(ONE, "👍🏽" * 40), *hit, 20, do.Weigh("arm"), do.Retry("arm"), 2, *end):
        state = play.do(command).state
        for panel in (*GAME.stations(state), *(c.picture for c in GAME.choices(state, None) if c.picture)):
            assert len(msgspec.json.encode(panel)) < 512
            assert drawn(panel).crop((0, Canvas.TALL_FOOT + 1, Canvas.WIDTH, Canvas.HEIGHT)).getbbox() is None
            assert_legible(panel, GAME)


@pytest.mark.parametrize("face", range(1, len(content.PLACES) + 1))
def test_every_scene_fits_its_stations(face):
    for panel in GAME.stations(Play().do(do.RollScene(), dice=[face] * 3).state):
        assert_legible(panel, GAME)


@pytest.mark.parametrize("special", ["wears on evens only", "wears on a failure too", "a pass with a 1 mends it"])
@pytest.mark.parametrize("die", [12, 20])
def test_the_longest_wear_fits_its_key(die, special):
    assert_legible(GAME.stations(Play(f"X (Arm) [D{die}, {special}]").fail().state)[0], GAME)
