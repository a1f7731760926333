"""What each station and the chest show."""

from collections.abc import Iterable

from msgspec.structs import replace

from bodyparts.gamekit import Banner, count, shorten
from bodyparts.games.elbows import attack, fights, gear, making
from bodyparts.games.elbows.anatomy import Piece
from bodyparts.games.elbows.card import LONGEST_TEXT, Card, packed, portrait
from bodyparts.games.elbows.state import Deed, Fighter, Question, State

# A station has room for a word or two of what the pages and the question say in full.
_PHASES = {1: "Shots", 2: "Powers", 3: "Tools"}
_TOPICS: dict[Question, str] = {"articulation": "Bendy?", "loadout": "Gear?"}


def _lines(state: State, fighter: Fighter) -> tuple[tuple[str, int, int], ...]:
    if state.round and state.phase == 2:
        names = (fighter.build.element, fighter.build.mask if fighter.has("mask") else "No mask")
        return tuple((shorten(name, 24), 0, 0) for name in names if name)
    return tuple(
        (shorten(item.gear.name or item.gear.kind.capitalize(), 16), item.shots, gear.SHOTS[item.gear.kind])
        for item in sorted(fighter.carried().values(), key=lambda item: item.gear.kind == "tool")[:3]
    )


def _excuse(state: State, key: str) -> str:
    if state.fighters[key].defeated:
        return "Defeated"
    if not state.round:
        return "No fight is on"
    if state.attack or key not in state.waiting():
        return "Turn taken" if key in state.acted else "WAIT"
    return attack.unarmed(state.fighters[key], state.phase).capitalize() if state.phase != 2 else "WAIT"


def _at_rest(state: State, key: str, n: int) -> Card:
    fighter = state.fighters[key]
    moving, acting = fighter.steps()
    status = "DEFEATED" if fighter.defeated else "HELPLESS" if fighter.helpless() else f"Steps {moving}/{acting}"
    lines = _lines(state, fighter)
    detail = ", ".join(line[0] for line in lines) or "Unarmed"
    card = portrait(fighter, status, detail, enemy=key not in state.players, n=n)
    waiting = state.waiting()[: 1 if state.team == "enemies" else None]
    turn = key == state.attack.fighter if state.attack else key in waiting
    return replace(
        card,
        detail=shorten(detail, 24),
        lines=lines,
        doing="out" if fighter.defeated else "turn" if turn else "",
        light="off" if fighter.defeated else "slow" if turn else "on",
        excuse=_excuse(state, key),
    )


def _saying(card: Card, words: str, face: int = 0) -> Card:
    return replace(card, detail=shorten(words, LONGEST_TEXT), lines=(), face=face)


def _hit(card: Card, deed: Deed, pieces: Iterable[Piece]) -> Card:
    return replace(_saying(card, deed.words, deed.face), struck=packed(pieces))


def _recalling(card: Card, key: str, deed: Deed) -> Card:
    attacked = deed.target and deed.target != key
    return _saying(card, ("HIT!" if deed.pieces else "Miss") if attacked else deed.words, deed.face)


def station(state: State, key: str, placed: dict[str, int]) -> Card:
    n, fighter = placed[key], state.fighters[key]
    if fighter.draft is not None:
        question, number, of = making.progress(fighter.draft)
        card = portrait(
            making.preview(fighter.draft), f"{number} of {of}", _TOPICS.get(question, f"{question.capitalize()}?"), n=n
        )
        return replace(card, title=shorten(state.players[key], LONGEST_TEXT), light="slow", doing="turn")
    card = _at_rest(state, key, n)
    if blows := [deed for deed in state.deeds if deed.target == key]:
        worst = max(blows, key=lambda deed: len(deed.pieces))
        card = _hit(card, worst, (piece for deed in blows for piece in deed.pieces))
        return replace(card, light="fast") if worst.pieces else card
    if deed := next((deed for deed in state.deeds if deed.fighter == key), None):
        if deed.target and deed.target not in placed:
            # A target with no station of its own borrows the attacker's.
            victim = _at_rest(state, deed.target, n)
            return replace(_hit(victim, deed, deed.pieces), light=card.light, excuse=card.excuse, doing="")
        return card if fighter.helpless() and not deed.target else _recalling(card, key, deed)
    if state.attack and key == state.attack.fighter and state.attack.stage == "rolling":
        return _saying(card, f"Roll at {state.fighters[state.attack.target].name}")
    if state.attack and key == state.attack.target:
        return _saying(card, "Under attack!")
    if key in state.news and not fighter.defeated and not fighter.helpless():
        return _recalling(card, key, state.news[key])
    return card


def stations(state: State) -> list[Card]:
    placed = state.stations()
    return [station(state, key, placed) for key in sorted(placed, key=placed.__getitem__)]


def banner(state: State) -> Banner:
    if open_attack := state.attack:
        who, whom = state.fighters[open_attack.fighter].name, state.fighters[open_attack.target].name
        if open_attack.stage == "head":
            return Banner("A head flies!", "Roll its facing", "dizzy")
        if open_attack.stage == "choosing":
            return Banner(f"Rolled {' and '.join(map(str, open_attack.faces))}", f"{who} chooses", "curious")
        return Banner(f"{who} attacks", whom, "strained")
    if not state.round:
        if building := sum(fighter.draft is not None for fighter in state.fighters.values()):
            return Banner("Build your Toa", f"{count(building, 'player')} to go", "curious")
        title = fights.VERDICTS[state.winner] if state.winner else "Between fights"
        detail = "House: regrouped" if state.house.regroup and state.begun else "Mend and rebuild"
        return Banner(title, detail, "proud" if state.winner == "toa" else "calm")
    title, waiting = f"Round {state.round}: {_PHASES[state.phase]}", state.waiting()
    if state.team == "enemies":
        return Banner(title, f"GM plays {state.fighters[waiting[0]].name}" if waiting else "Enemies", "worried")
    return Banner(
        title, f"{state.fighters[waiting[0]].name} to act" if len(waiting) == 1 else f"{len(waiting)} Toa to act"
    )
