"""What the stations, their soft keys and the chest show."""

from typing import Literal, get_args

from msgspec.structs import replace

from bodyparts.gamekit import Banner, Station, shorten
from bodyparts.games.teens.setup import STATS, TRAITS, TYPES, Stat, Type
from bodyparts.games.teens.state import Check, Result, Side, Stage, State, Teen, Verdict
from bodyparts.games.teens.steps import TASKS

Show = Literal["teen", "making", "dazed", "roll", "news", "stat", "difficulty", "knack", "portrait"]
Face = Literal["calm", "glad", "sad", "dazed", "unknown"]

_LOOKS = (0, 1, 2, 0, 1, 0)
STAGES: tuple[Stage, ...] = get_args(Stage)
_VERDICTS: dict[Verdict, tuple[str, Face]] = {
    "pass": ("YES!", "glad"),
    "fail": ("NOPE", "sad"),
    "win": ("WINS!", "glad"),
    "lose": ("LOSES", "sad"),
    "tie": ("TIE", "calm"),
}
# Bytes for each of a payload's two texts.
_ROOM = 80


class Card(Station, frozen=True, kw_only=True):
    show: Show = "teen"
    type: Type = "human"
    look: int = 0
    face: Face = "calm"
    bonk: int = 0
    full: int = 0
    cash: int = 0
    lucky: bool = False
    grounded: bool = False
    unpaid: bool = False
    word: str = ""
    die: int = 0
    # What is added to the die, the total to reach or 0 while that is unknown, and whether it worked too well.
    score: int = 0
    against: int = 0
    backfire: bool = False
    # The stats while they are arranged, or what each face of the die would do: 0 fails, 1 passes, 2 backfires.
    row: tuple[int, ...] = ()


def look(teen: Teen) -> int:
    """Which of a type's portraits is theirs. Neighbours never share one."""
    return _LOOKS[teen.station - 1]


def _short(text: str) -> str:
    return shorten(text, _ROOM)


def portrait_key(teen: Teen, title: str, detail: str = "") -> Card:
    title = _short(title)
    return Card(n=teen.station, title=title, value="", detail=detail, show="portrait", type=teen.type, look=look(teen))


def stat_key(teen: Teen, stat: Stat) -> Card:
    return Card(n=teen.station, title=STATS[stat], value=str(teen.stats[stat]), detail=_short(teen.name), show="stat")


def difficulty_key(n: int, level: str, difficulty: int, faces: tuple[int, ...]) -> Card:
    return Card(n=n, title=level, value=str(difficulty), detail="", show="difficulty", row=faces)


def knack_key(n: int, side: Side, following: str) -> Card:
    title = f"{_short(side.knack)} +{side.bonus}" if side.knack else "No knack"
    return Card(n=n, title=title, value=str(side.score), detail=_short(following), show="knack")


def station(state: State, player: str) -> Card:
    teen = state.teens[player]
    if not teen.ready:
        return _making(state, player, teen)
    card = Card(
        n=teen.station,
        title=_short(teen.name),
        value=str(teen.bonk),
        detail="Grounded" if teen.grounded else "Allowance stopped" if teen.unpaid else TYPES[teen.type],
        type=teen.type,
        look=look(teen),
        bonk=teen.bonk,
        full=teen.stats["bonk"],
        cash=teen.cash,
        lucky=state.lucky(teen),
        grounded=teen.grounded,
        unpaid=teen.unpaid,
    )
    if teen.dazed:
        left = str(state.checks_to_wait(teen) or "")
        return replace(card, show="dazed", face="dazed", light="off", excuse="Dazed", word=left, detail="Dazed")
    if state.check and (side := next((side for side in state.check.sides if side.player == player), None)):
        return _rolling(card, state.check, side)
    if flash := state.flashes.get(player):
        face: Face = "sad" if flash.hurt else "glad"
        return replace(card, show="news", face=face, word=flash.word, detail=_short(flash.detail))
    if player in state.reading:
        return _result(card, next(each for each in state.results if each.side.player == player))
    return card


def _with_roll(card: Card, side: Side, against: int) -> Card:
    detail = f"+{side.score}{f'={side.total}' if side.face else ''} vs {against or '?'}"
    return replace(card, show="roll", die=side.face, score=side.score, against=against, detail=detail)


def _rolling(card: Card, check: Check, side: Side) -> Card:
    first = check.sides[0]
    goal = check.difficulty or (first.total if first.face and side is not first else 0)
    return replace(_with_roll(card, side, goal), light="slow" if side is check.turn else "on", word=STATS[side.stat])


def _result(card: Card, result: Result) -> Card:
    (word, face), backfire = _VERDICTS[result.verdict], bool(result.backfire)
    card = _with_roll(card, result.side, result.against)
    return replace(card, word=word, face="dazed" if backfire else face, backfire=backfire)


def _making(state: State, player: str, teen: Teen) -> Card:
    so_far = {
        "gifts": ", ".join(teen.powers),
        "points": ", ".join(teen.gifts),
        "knacks": f"{teen.points_left} of {teen.knack_points} left",
        "traits": f"{len(teen.traits)} of {TRAITS} picked",
        "name": f"${teen.cash} saved",
    }
    thrown = state.throwing.faces if state.throwing and state.throwing.player == player else ()
    return Card(
        n=teen.station,
        title=_short(teen.title),
        value=str(STAGES.index(teen.stage)),
        detail=" ".join(map(str, thrown[-7:])) or _short(so_far.get(teen.stage, "")),
        light="slow",
        show="making",
        type=teen.type,
        look=look(teen),
        face="calm" if teen.typed else "unknown",
        word="Choose an ability" if teen.stage == "ability" else TASKS[teen.stage],
        row=tuple(teen.stats[stat] for stat in STATS) if teen.stage == "arrange" else (),
    )


def _outcome(state: State) -> Banner | None:
    """The winner of a contest, or a backfire, until one of the rollers moves on."""
    if not state.reading or state.moved_on:
        return None
    best = max(state.results, key=lambda result: result.side.total)
    if len(state.results) == 1:
        return Banner("It backfires", "Far too well!", "dizzy") if best.backfire else None
    title = "A tie" if best.verdict == "tie" else f"{state.title(best.side)} wins"
    if best.backfire:
        return Banner(title, "It backfires", "dizzy")
    return Banner(title, f"{best.side.total} against {best.against}")


def banner(state: State) -> Banner:
    if check := state.check:
        side = check.turn
        asks = {"difficulty": "GM: how hard?", "rival": "Against whom?", "answer": "Your answer?"}
        title = f"{state.title(side)}: {STATS[side.stat]} {side.score}"
        return Banner(title, asks.get(check.stage, side.knack or "Roll a d6"), "curious")
    if state.throwing:
        teen = state.teens[state.throwing.player]
        return Banner(teen.title, TASKS[teen.stage], "curious")
    if outcome := _outcome(state):
        return outcome
    if len(state.finished) < len(state.teens):
        return Banner("Making teens", f"{len(state.finished)} of {len(state.teens)} ready", "curious")
    dazed = [teen.dazed for teen in state.teens.values()]
    if all(dazed):
        return Banner("All are dazed", "GM: next scene", "dizzy")
    return Banner(f"Week {state.week}, scene {state.scene}", state.card, "worried" if any(dazed) else "calm")
