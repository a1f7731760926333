"""Counts what each person did, and hands out the awards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bodyparts.gamekit import Award, count
from bodyparts.table.recap.reading import Player
from bodyparts.table.recap.story import faces_of
from bodyparts.table.records import Entry

FEWEST_ROLLS = 2
# In passes above or below the odds.
LEAST_LUCK = 0.5
# Beyond this many rolls, an award no longer says how rare the run was, which costs their square to work out.
LONGEST_RUN = 300
MOST_PEOPLE = 200


@dataclass(frozen=True)
class Prize:
    title: str
    winners: str
    why: str


@dataclass
class _Rolls:
    tried: int = 0
    passed: int = 0
    expected: float = 0
    chances: list[float] = field(default_factory=list)
    dice: int = 0
    pips: int = 0
    fair_pips: float = 0

    @property
    def luck(self) -> float:
        return round(self.passed - self.expected, 6)

    def rarity(self) -> float:
        """The exact chance of a run at least this far from the odds, on the same side."""
        ways = [1.0]
        for chance in self.chances:
            ways = [miss * (1 - chance) + hit * chance for miss, hit in zip([*ways, 0], [0, *ways], strict=True)]
        return sum(ways[self.passed :] if self.luck > 0 else ways[: self.passed + 1])

    def against_the_odds(self) -> str:
        words = f"Passed {self.passed} of {self.tried} rolls, where the odds promised {self.expected:.1f}."
        if self.tried > LONGEST_RUN or not 1e-9 < (rarity := self.rarity()) <= 1 / 3:
            return words
        return f"{words} One evening in {round(1 / rarity):,} goes that {'well' if self.luck > 0 else 'badly'}."


class Tally:
    def __init__(self, awards: Sequence[Award]) -> None:
        self._awards = awards
        self._earned: dict[str, Counter[str]] = {award.id: Counter() for award in awards}
        self._rolls: defaultdict[str, _Rolls] = defaultdict(_Rolls)
        self.leavers: dict[str, Player] = {}

    def add(self, entry: Entry) -> None:
        if not (beat := entry.beat):
            return
        for each in beat.left:
            if len(self.leavers) < MOST_PEOPLE:
                self.leavers[each.person] = Player(each.name, each.role)
        for earned in beat.earned:
            if earned.award in self._earned and _has_room(self._earned[earned.award], earned.person):
                self._earned[earned.award][earned.person] += earned.amount
        if entry.asked and beat.roller and (faces := faces_of(entry)) and _has_room(self._rolls, beat.roller):
            rolls, sides = self._rolls[beat.roller], entry.asked.prompt.sides
            if all(0 < face <= sides <= 1000 for face in faces):
                rolls.dice += len(faces)
                rolls.pips += sum(faces)
                rolls.fair_pips += len(faces) * (sides + 1) / 2
            if beat.luck:
                rolls.tried += 1
                rolls.passed += beat.luck[1]
                rolls.expected += beat.luck[0]
                rolls.chances += [beat.luck[0]] * (rolls.tried <= LONGEST_RUN)

    def prizes(self, cast: Mapping[str, Player]) -> Iterator[Prize]:
        names = {person: player.name for person, player in {**self.leavers, **cast}.items()}
        rolls = {person: each for person, each in self._rolls.items() if person in names}

        def best(title: str, scores: Mapping[str, float], why: Callable[[str], str]) -> Iterator[Prize]:
            """Those who tie share it, and each way of getting there is told."""
            top = max((score for person, score in scores.items() if person in names), default=0)
            by_reason: defaultdict[str, list[str]] = defaultdict(list)
            for person, name in names.items():
                if top > 0 and scores.get(person) == top:
                    by_reason[why(person)].append(name)
            return (Prize(title, listed(winners), reason) for reason, winners in by_reason.items())

        luck = {person: each.luck for person, each in rolls.items() if each.tried >= FEWEST_ROLLS}
        for title, sign in (("Luckiest", 1), ("Betrayed by the dice", -1)):
            scores = {person: sign * n for person, n in luck.items() if sign * n >= LEAST_LUCK}
            yield from best(title, scores, lambda person: rolls[person].against_the_odds())
        for award in self._awards:
            earned = self._earned[award.id]
            reasons = {person: f"{award.words.replace('{}', count(n, award.noun))}." for person, n in earned.items()}
            yield from best(award.title, earned, reasons.__getitem__)
        if not luck:
            # With no odds from the game, nothing says whether high is good.
            above = {person: each.pips - each.fair_pips for person, each in rolls.items() if each.dice >= FEWEST_ROLLS}
            for title, sign in (("Highest dice", 1), ("Lowest dice", -1)):
                yield from best(title, {p: sign * n for p, n in above.items()}, lambda p: _average(rolls[p]))


def _has_room(table: Mapping[str, object], person: str) -> bool:
    return person in table or len(table) < MOST_PEOPLE


def _average(rolls: _Rolls) -> str:
    mean, fair = rolls.pips / rolls.dice, rolls.fair_pips / rolls.dice
    return f"Averaged {mean:.1f} over {rolls.dice} dice, where fair dice average {fair:.1f}."


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
