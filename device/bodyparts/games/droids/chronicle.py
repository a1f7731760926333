"""The recap: weeks for chapters, one sentence for a save and its retry, and each part's condition as wear."""

from collections.abc import Sequence
from fractions import Fraction

from bodyparts.gamekit import Award, Cancel, Chronicle, Command, Deed, Gauge, Luck, Roll, chance
from bodyparts.games.droids import building, rolls, saves
from bodyparts.games.droids.parts import ATTRIBUTES, CONDITIONS, Score, condition
from bodyparts.games.droids.state import STATUS_WORDS, Attempt, Result, State

WORN = Award("worn", "Gave the most", "Wore their parts down by {}", "step")
SCRAPPED = Award("scrapped", "Held together by hope", "Turned {} to Scrap", "part")
DEALT = Award("dealt", "Heavy machinery", "Dealt {} of damage", "point")

_BUILDING = (building.RollScores, building.EnterScores, building.RollPart, building.WriteParts)


class Weeks(Chronicle[State]):
    awards = (WORN, SCRAPPED, DEALT)

    def chapter(self, state: State) -> str:
        return f"Week {state.week}"

    def attempt(self, state: State) -> object:
        return state.attempt

    def luck(self, state: State, faces: Sequence[int]) -> Luck | None:
        if not (attempt := state.attempt) or attempt.stage not in ("save", "retry"):
            return None
        droid, strictly = state.droid(attempt.player), state.options.strictly_under
        if attempt.stage == "save":
            target = droid.score(attempt.attribute)
            passing = sum(rolls.passes(face, target, strictly) for face in range(1, rolls.SAVE_DIE + 1))
            return Luck(Fraction(passing, rolls.SAVE_DIE), rolls.passes(faces[0], target, strictly))
        part = state.in_use(attempt)

        def passes(faces: Sequence[int]) -> bool:
            target = rolls.retry_target(droid, attempt.attribute, part)
            return rolls.passes(rolls.kept(faces, part.effect), target, strictly)

        return Luck(chance(lambda dice: passes([dice(part.die) for _ in faces])), passes(faces))

    def deed(self, before: State, command: Command, after: State) -> Deed | None:
        if isinstance(command, _BUILDING) or (isinstance(command, Cancel) and not after.attempt):
            return None
        if before.attempt and after.result and isinstance(command, Roll | saves.NoRetry):
            return _ended(before, before.attempt, after, after.result)
        return super().deed(before, command, after)

    def gauges(self, state: State) -> Sequence[Gauge]:
        return [
            Gauge(f"{player}/{slot}", f"{droid.name}: {part.name}", part.wear, len(CONDITIONS) - 1, condition(part.die))
            for player, droid in state.droids().items()
            if not droid.building
            for slot, part in droid.parts.items()
        ]

    def role(self, state: State, player: str) -> str:
        return state.droid(player).name

    def standing(self, state: State) -> Sequence[str]:
        return [
            f"{droid.name} is {STATUS_WORDS[droid.status]}"
            + ("." if droid.building else f": {', '.join(f'{a.upper()} {droid.score(a)}' for a in ATTRIBUTES)}.")
            for droid in state.droids().values()
        ]


def _ended(before: State, attempt: Attempt, after: State, result: Result) -> Deed:
    player, droid, now = attempt.player, before.droid(attempt.player), after.droid(attempt.player)
    if attempt.stage == "strike":
        return Deed(f"{droid.name} dealt {result.face} damage.", "good", [(DEALT, player, result.face)])
    fate = f"{now.fate}." if now.status != droid.status else "."
    if attempt.stage in rolls.DEFENCES:
        scores: tuple[Score, ...] = ("hp", rolls.DEFENCES[attempt.stage][1])
        lost = [f"{droid.score(s) - now.score(s)} {s.upper()}" for s in scores if now.score(s) < droid.score(s)]
        harm = f"lost {' and '.join(lost)} to" if lost else "shrugged off"
        return Deed(f"{droid.name} {harm} a {attempt.stage}{fate}", result.tone)
    passed, save = result.tone == "good", f"a {attempt.attribute.upper()} save"
    if attempt.stage not in ("retry", "blow-out"):
        return Deed(f"{droid.name} {'passed' if passed else 'failed'} {save}{fate}", result.tone)
    part, worn = before.in_use(attempt), now.parts[before.in_use(attempt).slot]
    cost = f", which is now {'Scrap' if worn.scrap else f'a d{worn.die}'}" * (worn.die != part.die)
    outcome = "pulled through with" if passed else "failed again with"
    earned = [(WORN, player, max(0, worn.wear - part.wear)), (SCRAPPED, player, int(worn.scrap))]
    line = f"{droid.name} failed {save}, and {outcome} {part.name}{cost}{fate}"
    return Deed(line, "risky" if passed and not worn.scrap else "danger", earned)
