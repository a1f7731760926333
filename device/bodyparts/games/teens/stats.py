"""Moving the points of the eight stats: by their player during creation, and by the GM afterwards."""

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Offer, Offers, Picker, Refusal, Rules, Step, its_player
from bodyparts.games.teens.setup import BEST, STATS, Score, Stat, Stats
from bodyparts.games.teens.state import State
from bodyparts.games.teens.steps import VALUES, WHO, ForTeen, editable, finished, makers, making, written

rules = Rules[State]()


def _rolled(state: State, player: str) -> dict[Stat, int]:
    if not (stats := making(state, player).stats):
        raise Refusal("Roll your stats first.")
    return dict(stats)


def _changed(state: State, player: str, changes: dict[Stat, int]) -> Step[State]:
    teen = state.teens[player]
    moves = [
        f"{STATS[stat]} {teen.stats[stat]}→{score}" for stat, score in changes.items() if score != teen.stats[stat]
    ]
    return written(state, player, replace(teen, stats=teen.stats | changes), ", ".join(moves) or "the same stats")


class Swap(ForTeen, frozen=True):
    """Exchange two scores."""

    stat: Stat
    other: Stat


@rules.on(Swap, by=its_player)
def swap(state: State, command: Swap) -> Step[State]:
    stats = _rolled(state, command.player)
    return _changed(state, command.player, {command.stat: stats[command.other], command.other: stats[command.stat]})


class Shift(ForTeen, frozen=True):
    """Move one point."""

    source: Stat
    target: Stat


@rules.on(Shift, by=its_player)
def shift(state: State, command: Shift) -> Step[State]:
    stats = _rolled(state, command.player)
    stats[command.source] -= 1
    stats[command.target] += 1
    for stat, score in stats.items():
        if not 1 <= score <= BEST:
            raise Refusal(f"That would make {STATS[stat]} {score}. Every stat stays from 1 to {BEST}.")
    return _changed(state, command.player, stats)


class Arrange(ForTeen, frozen=True):
    """Make any number of swaps and shifts at once."""

    stats: Stats


@rules.on(Arrange, by=its_player)
def arrange(state: State, command: Arrange) -> Step[State]:
    total = sum(_rolled(state, command.player).values())
    stats = {stat: getattr(command.stats, stat) for stat in STATS}
    if sum(stats.values()) != total:
        raise Refusal(f"Those stats add up to {sum(stats.values())}. They must keep the rolled total of {total}.")
    return _changed(state, command.player, stats)


@rules.offers
def offers(state: State) -> Offers:
    for player, teen, mine in makers(state, "arrange", "name"):
        # Shifting lasts until creation ends. At the last step it stays off the keys, which are full.
        keyless = {"gesture": None} if teen.stage == "name" else {}
        scores = {stat: f"{STATS[stat]} {score}" for stat, score in teen.stats.items()}
        asks = [Ask("stat", "Swap", options=scores), Ask("other", "With", options=scores)]
        yield mine("Swap two scores", Swap(player, "smarts", "rwp"), asks, **keyless)
        sources = {stat: label for stat, label in scores.items() if teen.stats[stat] > 1}
        targets = {stat: label for stat, label in scores.items() if teen.stats[stat] < BEST}
        if sources and targets:
            asks = [Ask("source", "Take from", options=sources), Ask("target", "Give to", options=targets)]
            yield mine("Shift a point", Shift(player, next(iter(sources)), next(reversed(targets))), asks, **keyless)


class SetStat(ForTeen, frozen=True):
    stat: Stat
    score: Score


@rules.on(SetStat)
def set_stat(state: State, command: SetStat) -> Step[State]:
    before = finished(state, command.player)
    teen = replace(before, stats=before.stats | {command.stat: command.score})
    # A new Bonk stat neither starts nor ends a daze.
    most = teen.stats["bonk"]
    teen = replace(teen, bonk_lost=most if before.dazed else min(teen.bonk_lost, most - 1))
    return written(state, command.player, teen, f"{STATS[command.stat]} {before.stats[command.stat]}→{command.score}")


@rules.edits
def edits(state: State) -> Offers:
    def scores(player: str, stats: dict[Stat, int]) -> list[Offer]:
        return [Offer(name, SetStat(player, stat, stats[stat]), ["score"]) for stat, name in STATS.items()]

    each = [Picker(teen.name, "stat", scores(player, teen.stats)) for player, teen in editable(state)]
    yield Picker("Set a stat", WHO, each, group=VALUES)
