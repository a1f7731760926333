"""Powers, Fake Out and second abilities: getting them, and putting them or a gadget into the story."""

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Offer, Offers, Picker, Refusal, Rules, Step, its_player
from bodyparts.games.teens import content, steps
from bodyparts.games.teens.setup import POWERS, About, Gift
from bodyparts.games.teens.state import Flash, State, Teen
from bodyparts.games.teens.steps import SHEETS, WHO, ForTeen, its_maker, news, one_of, sheet, written

rules = Rules[State]()

_AGREED = "Ask the GM"


def _described(teen: Teen, gift: str, about: str) -> Teen:
    lines = {**teen.about, gift: about}
    return replace(teen, about={name: line for name, line in lines.items() if line})


class AddPower(ForTeen, frozen=True):
    name: Gift
    about: About = ""


@rules.on(AddPower, by=its_maker)
def add_power(state: State, command: AddPower) -> Step[State]:
    teen = sheet(state, command.player, "gifts")
    if teen.human:
        raise Refusal(f"{teen.title} is human. Only aliens have powers.")
    if len(teen.powers) == POWERS:
        raise Refusal(f"An alien has up to {POWERS} powers. Drop one first.")
    name = state.new_thing(teen, command.name, state.lists.powers)
    teen = _described(replace(teen, powers=(*teen.powers, name)), name, command.about)
    return written(state, command.player, teen, f"the power {name}")


def _has_room(teen: Teen) -> bool:
    return not teen.human and len(teen.powers) < POWERS


class SetAbility(ForTeen, frozen=True):
    name: Gift
    about: About = ""


@rules.on(SetAbility, by=its_maker)
def set_ability(state: State, command: SetAbility) -> Step[State]:
    before = sheet(state, command.player, "ability")
    if not before.human:
        raise Refusal(f"{before.title} is an alien. Only humans have a second ability.")
    teen = before.without(before.ability)
    name = state.new_thing(teen, command.name, state.lists.abilities)
    teen = steps.onward(_described(replace(teen, ability=name), name, command.about), "points")
    replaced = f", in place of {before.ability}" if before.ability not in ("", name) else ""
    return written(state, command.player, teen, f"the ability {name}{replaced}")


@rules.offers
def offer_gifts(state: State) -> Offers:
    for player, teen, mine in steps.makers(state, "gifts"):
        if _has_room(teen):
            names = teen.lacking(state.lists.powers)
            yield mine("Pick a power", AddPower(player, names[0]), [one_of("name", "Power", names)], cost=_AGREED)
            yield mine("Write a power", AddPower(player, ""), [Ask("name", "Power"), "about"], cost=_AGREED)
    for player, _, mine in steps.makers(state, "ability"):
        names, label = list(state.lists.abilities), "Second ability"
        yield mine("Pick an ability", SetAbility(player, names[0]), [one_of("name", label, names)], house=True)
        yield mine("Write an ability", SetAbility(player, ""), [Ask("name", label), "about"], cost=_AGREED, house=True)


class SetAbout(ForTeen, frozen=True):
    """Say what a power or second ability does. An empty line gives it the list's own again, if there is one."""

    name: Gift
    about: About


@rules.on(SetAbout, by=its_maker)
def set_about(state: State, command: SetAbout) -> Step[State]:
    teen = sheet(state, command.player)
    if not (name := content.find(command.name, teen.gifts)):
        raise Refusal(f"{teen.title} has no gift '{command.name}'. The gifts are: {', '.join(teen.gifts) or 'none'}.")
    return written(state, command.player, _described(teen, name, command.about), f"a new line on {name}")


@rules.edits
def edits(state: State) -> Offers:
    teens, lists = steps.editable(state), state.lists
    asks: list[Ask | str] = [Ask("name", "Power", suggestions=lists.powers), "about"]
    powers = [Offer(teen.name, AddPower(player, ""), asks) for player, teen in teens if _has_room(teen)]
    yield Picker("Add a power", WHO, powers, group=SHEETS)

    def ability(player: str, teen: Teen) -> Offer:
        asks: list[Ask | str] = [Ask("name", "Second ability", suggestions=lists.abilities), "about"]
        command = SetAbility(player, teen.ability, teen.about.get(teen.ability, ""))
        return Offer(teen.name, command, asks, warning=teen.ability and f"This replaces {teen.ability}.")

    yield Picker("Set a second ability", WHO, [ability(*each) for each in teens if each[1].human], group=SHEETS)

    def lines(player: str, teen: Teen) -> Picker:
        ask = Ask("about", min=1)
        gifts = [Offer(gift, SetAbout(player, gift, state.about(teen, gift)), [ask]) for gift in teen.gifts]
        return Picker(teen.name, Ask("name", "Gift"), gifts)

    yield Picker("Describe a gift", WHO, [lines(*each) for each in teens], group=SHEETS)


class FakeOut(ForTeen, frozen=True):
    """Tell aliens something about human culture."""


@rules.on(FakeOut, by=its_player)
def fake_out(state: State, command: FakeOut) -> Step[State]:
    teen = state.able(command.player)
    if not teen.human:
        raise Refusal(f"{teen.name} is an alien. Only humans have Fake Out.")
    state.require_idle()
    state, flash = replace(state, bluff=command.player), Flash("FAKE OUT", "They believe it")
    return news(state, command.player, teen, flash, f"{teen.name} fakes out the aliens", "fake-out", "talking")


class Veto(Command, frozen=True):
    """The aliens do not believe the last Fake Out."""


@rules.on(Veto)
def veto(state: State, command: Veto) -> Step[State]:
    if (player := state.bluff) is None:
        raise Refusal("There is no Fake Out to veto.")
    teen, flash = state.teens[player], Flash("NICE TRY", "Nobody buys it", hurt=True)
    return news(replace(state, bluff=None), player, teen, flash, f"Nobody believes {teen.name}", "veto", "worried")


class Use(ForTeen, frozen=True):
    """Put a power, second ability or gadget into the story."""

    name: Gift


@rules.on(Use, by=its_player)
def use(state: State, command: Use) -> Step[State]:
    teen = state.able(command.player)
    if not (name := content.find(command.name, teen.tricks)):
        raise Refusal(f"{teen.name} has no '{command.name}', and can use: {', '.join(teen.tricks) or 'nothing'}.")
    return news(state, command.player, teen, Flash("ZAP!", name), f"{teen.name} uses {name}", "power", "proud")


@rules.offers
def offer_uses(state: State) -> Offers:
    if state.bluff:
        yield Offer(f"Veto {state.teens[state.bluff].name}'s Fake Out", Veto(), tone="risky", subject=state.bluff)
    for player, teen, more in steps.actors(state):
        if teen.human and not state.busy():
            yield more("Fake Out", FakeOut(player), cost="No roll")
        if len(tricks := teen.tricks) == 1:
            yield more(f"Use {tricks[0]}", Use(player, tricks[0]))
        elif tricks:
            yield more("Use a gift or gadget", Use(player, tricks[0]), [one_of("name", "Use", tricks)])
