"""A house rule: the robot takes the enemies' turns, through the same rules as anyone's."""

from functools import partial

from bodyparts.gamekit import CHEST, Ask, Command, Id, Moment, Offer, Offers, Refusal, Roll, Rules, Step
from bodyparts.games.elbows import actions, attack, mending, pieces, turns
from bodyparts.games.elbows.anatomy import ARMS, D20, joint_of
from bodyparts.games.elbows.state import State

rules = Rules[State]()

_WORST_FIRST = ("hip", "knee", "ankle", "shoulder", "elbow", "hand", "mask", "head")


def _has_work(state: State, key: str) -> bool:
    """Whether the robot would do more for this enemy than move it."""
    fighter = state.fighters[key]
    armed = fighter.ready(state.phase) and state.foes(key)
    return bool(armed or pieces.mendable(state, fighter) or mending.at_hand(state, key))


class RunEnemies(Command, frozen=True):
    """Take every waiting enemy's turn with software dice. With no target, each picks one at random."""

    target: Id | None = None


@rules.on(RunEnemies)
def run_enemies(state: State, command: RunEnemies, moment: Moment) -> Step[State]:
    turns.require_fight(state)
    if not state.house.quick_enemies:
        raise Refusal("This table has switched off the house rule quick_enemies.")
    if state.team != "enemies" or not state.waiting():
        raise Refusal("It is not the enemies' turn.")
    if command.target and command.target not in state.standing("toa"):
        raise Refusal(f"The target must be a Toa in the fight: {', '.join(state.standing('toa'))}.")
    steps: list[Step[State]] = []
    for key in state.waiting():
        steps += _turn(state, key, command.target, moment)
        state = steps[-1].state
    events = [event for step in steps for event in step.events]
    hits = tuple(event for event in events if event.kind == "hit")
    return Step(state, ". ".join(step.label for step in steps), hits or tuple(events[-1:]))


@rules.offers
def offers(state: State) -> Offers:
    waiting = state.waiting() if state.team == "enemies" and state.house.quick_enemies and not state.attack else []
    if not any(_has_work(state, key) for key in waiting):
        return
    on_chest = partial(Offer, gesture="tap", stations=[CHEST], group=turns.CHEST_GROUP, house=True)
    yield on_chest("Run the enemies", RunEnemies(), cost="Robot's dice")
    toa = {key: state.fighters[key].name for key in state.standing("toa")}
    if len(toa) > 1 and any(state.fighters[key].ready(state.phase) for key in waiting):
        yield on_chest("All attack one Toa", RunEnemies(next(iter(toa))), [Ask("target", options=toa)])


def _turn(state: State, key: str, target: str | None, moment: Moment) -> list[Step[State]]:
    fighter, foes = state.fighters[key], state.foes(key)
    if fighter.ready(state.phase) and foes:
        return _attack(state, attack.Attack(key, target or foes[moment.dice(len(foes)) - 1]), moment)
    if fallen := pieces.mendable(state, fighter):
        worst = min(fallen, key=lambda piece: _WORST_FIRST.index(joint_of(piece)))
        return [mending.put_back(state, mending.PutBack(key, worst))]
    # With no GM to judge reach, it leaves the others' gear and joints alone.
    if things := mending.at_hand(state, key):
        return [mending.pick_up(state, mending.PickUp(key, things[0]))]
    return [actions.move(state, actions.Move(key))]


def _attack(state: State, command: attack.Attack, moment: Moment) -> list[Step[State]]:
    state = attack.begin(state, command).state
    faces = tuple(moment.dice(D20) for _ in attack.open_attack(state).slots)
    step = attack.roll(state, Roll(faces), moment)
    if (rolled := step.state.attack) and rolled.stage == "choosing":
        best = min(attack.outcomes(step.state, rolled), key=lambda outcome: _rank(state, command.target, outcome))
        step = attack.pick(step.state, attack.Pick(best.die, best.side), moment)
    if not step.state.attack:
        return [step]
    return [step, attack.roll(step.state, Roll((moment.dice(D20),)), moment)]


def _rank(state: State, target: str, outcome: attack.Outcome) -> tuple[int, int, bool]:
    """Lowest is best: the most pieces, then the worst to lose, then an arm that holds something."""
    if not outcome.falls:
        return 0, 0, False
    fall = outcome.falls[0]
    disarms = any(fall[0] in ARMS.get(slot, ()) for slot in state.fighters[target].items)
    return -len(fall), _WORST_FIRST.index(joint_of(fall[0])), not disarms
