"""Refuses an imported state that play could never reach."""

from collections.abc import Sequence

from bodyparts.gamekit import Refusal
from bodyparts.games.teens import rolls
from bodyparts.games.teens.deck import SCENES
from bodyparts.games.teens.setup import (
    BEST,
    BEST_KNACK,
    BEST_SCORE,
    GADGETS,
    KNACKS,
    LARGEST_ALLOWANCE,
    POWERS,
    RICHEST,
    SEATS,
    STATS,
    TRAITS,
)
from bodyparts.games.teens.state import LAST, Check, Side, State, Teen, Throwing


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(f"{fault}.")


def check_state(state: State) -> None:
    _require(state.teens, "Nobody is seated")
    _require(state.teens.keys().isdisjoint(state.away), "A player is both seated and sitting out")
    for player, teen in state.everyone.items():
        _check_teen(player, teen)
    _require(1 <= state.week <= LAST and 1 <= state.scene <= LAST, f"The week and the scene run from 1 to {LAST}")
    _require(len(state.drawn) <= len(SCENES), "More scenes are drawn than the deck holds")
    _require(state.bluff is None or state.bluff in state.finished, "The last Fake Out is of a teen who is not there")
    _require(not (state.check and state.throwing), "A check and a roll of creation both have the dice")
    for result in state.results:
        _require(result.side.player in (None, *state.finished), "The last check is of a teen who is not there")
        _require(1 <= result.side.face <= 6, "The last check has a die that shows no face")
    if state.check:
        _check_check(state, state.check)
    if state.throwing:
        _check_throw(state, state.throwing)


def _check_teen(player: str, teen: Teen) -> None:
    who, stats = f"The teen of {player}", teen.stats
    _require(1 <= teen.station <= SEATS and player == f"player-{teen.station}", f"{who} is at another's station")
    _require(len(stats) == (0 if teen.stage == "stats" else len(STATS)), f"{who} has the wrong number of stats")
    _require(all(1 <= score <= BEST for score in stats.values()), f"{who} has a stat outside 1 to {BEST}")
    _require(0 <= teen.bonk_lost <= stats.get("bonk", 0), f"{who} has lost Bonk that they never had")
    _require(all(1 <= n <= BEST_KNACK for n in teen.knacks.values()), f"{who} has a knack outside +1 to +{BEST_KNACK}")
    _require(teen.ready or 0 <= teen.points_left <= 6, f"{who} has knack points that a d6 cannot give")
    _require(0 <= teen.cash <= RICHEST and 0 <= teen.allowance <= LARGEST_ALLOWANCE, f"{who} has impossible money")
    _require(teen.name or not teen.ready, f"{who} is finished, but has no name")
    _require(not (teen.powers if teen.human else teen.ability), f"{who} has a gift that their type cannot have")
    _require(teen.human or teen.stage != "ability", f"{who} is an alien, but is choosing a second ability")
    _require(teen.about.keys() <= set(teen.gifts), f"{who} describes a gift that they do not have")
    piles = (teen.knacks, KNACKS), (teen.traits, TRAITS), (teen.powers, POWERS), (teen.gadgets, GADGETS)
    _require(all(len(pile) <= most for pile, most in piles), f"{who} has more than a sheet holds")


def _check_check(state: State, check: Check) -> None:
    opposed = check.stage == "answer" or (check.stage == "rolling" and not check.difficulty)
    _require(len(check.sides) == 1 + opposed, "The check has the wrong number of sides")
    _require(not check.difficulty or check.stage == "rolling", "The check has a difficulty too early")
    _require(check.sides[0].player and check.sides[-1].face == 0, "The check has no roller left")
    _require(len({side.player for side in check.sides}) == len(check.sides), "A teen is their own rival")
    for side in check.sides:
        _require(side.player or check.stage == "rolling", "The GM's character has nothing to decide")
        _require(
            0 <= side.face <= (6 if check.stage == "rolling" else 0), "The check has a die that cannot have fallen"
        )
        _require(_fits(state, side), "The check has a roller, stat or knack that is on no sheet")


def _fits(state: State, side: Side) -> bool:
    if side.player is None:
        return 1 <= side.score <= BEST_SCORE
    teen = state.finished.get(side.player)
    if teen is None or teen.dazed:
        return False
    return side.base == teen.stats[side.stat] and side.bonus == {**teen.knacks, "": 0}.get(side.knack)


def _check_throw(state: State, throwing: Throwing) -> None:
    teen, thrown = state.teens.get(throwing.player), rolls.thrown(throwing.faces)
    if teen is None or not rolls.is_due(teen):
        raise Refusal("The dice are with a player who has nothing to roll.")

    def handful(sides: int, number: int, why: str) -> Sequence[int]:
        faces = thrown(sides, number, why)
        _require(all(1 <= face <= sides for face in faces), "A roll of creation has a face that its die lacks")
        return faces

    try:
        rolls.ROLLS[teen.stage](state, teen, handful)
    except rolls.Wanted:
        return
    raise Refusal("A roll of creation is still open, but has all of its dice.")
