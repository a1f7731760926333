"""The lobby: last meals, who runs which part, and the race's name."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bodyparts.gamekit import (
    Ask,
    Banner,
    Canvas,
    Command,
    Event,
    Gathering,
    Guest,
    Id,
    Light,
    Name,
    Offer,
    Offers,
    Refusal,
    Rules,
    Station,
    Step,
    its_player,
    slug,
)
from bodyparts.gamekit.first_evening import FREE
from bodyparts.games.aliens.icons import draw_icon
from bodyparts.games.aliens.setup import SAMPLES, Meal, PartSetup, PlayerSetup, Power, Setup


class Wishes(Struct, frozen=True):
    meal: str = ""
    part: PartSetup | None = None
    # Their initial's place in the race's name, from 1. With 0 it follows the others, in the order of the seats.
    turn: int = 0


Lobby = Gathering[Wishes]
rules = Rules[Lobby]()

# The small letters that fit beside a part's picture.
_SMALL_LINE = 15
AT = {sample.station: sample for sample in SAMPLES.values()}
_TWINS = {3: 4, 4: 3, 5: 6, 6: 5}
# The order in which stations go to those who picked none: first those that can do without the rest.
_HANDED_OUT = (2, 3, 5, 4, 6, 1)


def holder(lobby: Lobby, station: int) -> str | None:
    return next((seat for seat, guest in lobby.guests.items() if _station(guest) == station), None)


def _station(guest: Guest[Wishes]) -> int:
    return guest.wishes.part.station if guest.wishes.part else 0


def _taking(lobby: Lobby, player: str, part: PartSetup) -> Step[Lobby]:
    guest, other = lobby.guest(player), holder(lobby, part.station)
    if other not in (None, player):
        raise Refusal(f"{lobby.guests[str(other)].name} got there first. Pick another part, or invent one.")
    taken = lobby.wishing(player, replace(guest.wishes, part=part))
    return Step(taken, f"{guest.name} took {part.name}", (Event("part", part.station, "happy"),))


class GiveMeal(Command, frozen=True):
    player: Id
    meal: Meal


@rules.on(GiveMeal, by=its_player)
def give_meal(lobby: Lobby, command: GiveMeal) -> Step[Lobby]:
    guest = lobby.guest(command.player)
    fed = lobby.wishing(command.player, replace(guest.wishes, meal=command.meal, turn=0))
    if len(command.meal) == 1:
        return Step(fed, f"{guest.name}'s meal starts with {command.meal}")
    return Step(fed, f"{guest.name} last ate {command.meal or 'nothing'}")


class PickPart(Command, frozen=True):
    """Take the sample part at a station. With `pressed`, take it over from one's own earlier press on the robot."""

    player: Id
    station: Annotated[int, Meta(ge=1, le=6)]
    pressed: bool = False


@rules.on(PickPart, by=its_player)
def pick_part(lobby: Lobby, command: PickPart) -> Step[Lobby]:
    other = holder(lobby, command.station)
    if command.pressed and other and other != command.player and not lobby.guests[other].on_phone:
        lobby = replace(lobby, guests={seat: guest for seat, guest in lobby.guests.items() if seat != other})
    return _taking(lobby, command.player, AT[command.station])


class InventPart(Command, frozen=True):
    """Make up a part. It takes the place of the player's own, or else a free station."""

    player: Id
    name: Annotated[Name, Meta(title="A part of the body")]
    power: Annotated[Power, Meta(title="Its secret power")] = ""


@rules.on(InventPart, by=its_player)
def invent_part(lobby: Lobby, command: InventPart) -> Step[Lobby]:
    if sample := SAMPLES.get(slug(command.name)):
        return _taking(lobby, command.player, replace(sample, power=command.power or sample.power))
    station = _station(lobby.guest(command.player)) or next(n for n in _HANDED_OUT[::-1] if not holder(lobby, n))
    return _taking(lobby, command.player, PartSetup(command.name, command.power, station))


def _initial(guest: Guest[Wishes]) -> str:
    return next((each for each in guest.wishes.meal.lower() if each.isalnum()), "")


def _race(guests: Sequence[Guest[Wishes]]) -> str:
    return "".join(map(_initial, sorted(guests, key=lambda guest: (not guest.wishes.turn, guest.wishes.turn))))


class PlaceLetter(Command, frozen=True):
    """Put the initial of `whose` meal next in the race's name. One that has its place already starts the name anew."""

    whose: Id
    player: Id | None = None


@rules.on(PlaceLetter, by=lambda _, command: command.player)
def place_letter(lobby: Lobby, command: PlaceLetter) -> Step[Lobby]:
    guest = lobby.guest(command.whose)
    if not _initial(guest):
        raise Refusal(f"{guest.name} has given no meal.")
    for seat, each in lobby.guests.items() if guest.wishes.turn else ():
        lobby = lobby.wishing(seat, replace(each.wishes, turn=0))
    turn = 1 + max(each.wishes.turn for each in lobby.guests.values())
    lobby = lobby.wishing(command.whose, replace(guest.wishes, turn=turn))
    race = _race(list(lobby.guests.values())).capitalize()
    return Step(lobby, f"We are the {race}", (Event("race", mood="curious"),))


@rules.offers
def offers(lobby: Lobby) -> Offers:
    for seat, guest in lobby.guests.items():
        if guest.on_phone:
            yield Offer("Give your last meal", GiveMeal(seat, guest.wishes.meal), [Ask("meal", "Your last meal")])
            yield from () if lobby.deciding else _offer_parts(lobby, seat)
    yield from _offer_letters(lobby) if lobby.deciding else ()


def _offer_parts(lobby: Lobby, seat: str) -> Iterator[Offer]:
    for n, sample in AT.items():
        other = holder(lobby, n)
        if other is None or (other == seat and lobby.guests[seat].wishes.part != sample):
            yield Offer(f"Take {sample.name}", PickPart(seat, n), stations=[n], group="Pick your part")
        elif not lobby.guests[other].on_phone:
            warning = f"Somebody pressed {sample.name} on the robot. Take it only if that was you."
            label = f"I pressed {sample.name}"
            yield Offer(label, PickPart(seat, n, True), stations=[n], warning=warning, group="Pick your part")
    yield Offer("Invent a part", InventPart(seat, ""), ["name", "power"], group="Pick your part")


def _offer_letters(lobby: Lobby) -> Iterator[Offer]:
    phones = [seat for seat, guest in lobby.guests.items() if guest.on_phone]
    for n, (seat, guest) in _seated(lobby).items():
        if letter := _initial(guest).upper():
            label, hint = (f"Start with {letter}", "start over") if guest.wishes.turn else (f"{letter} next", "me next")
            group = "Your meals' initials spell it. Tap them in order"
            yield Offer(label, PlaceLetter(seat), gesture="tap", stations=[n], hint=hint, group=group)
            yield from (Offer(label, PlaceLetter(seat, each), stations=[n], group=group) for each in phones)
        elif not guest.on_phone:
            ask = Ask("meal", "Your last meal starts with?", options={each: each for each in ascii_uppercase})
            yield Offer("Give an initial", GiveMeal(seat, "A"), [ask], gesture="tap", stations=[n], hint="its initial")


def _parts(guests: Sequence[Guest[Wishes]]) -> list[PartSetup]:
    """Each one's own part. Whoever picked none gets a free one."""
    free = (AT[n] for n in _HANDED_OUT if all(_station(guest) != n for guest in guests))
    return [guest.wishes.part or next(free) for guest in guests]


def _seated(lobby: Lobby) -> dict[int, tuple[str, Guest[Wishes]]]:
    parts = _parts(list(lobby.guests.values()))
    return {part.station: each for part, each in zip(parts, lobby.guests.items(), strict=True)}


def setup(guests: Sequence[Guest[Wishes]], table: Setup) -> Setup:
    """An arm or a leg whose twin nobody took comes with it."""
    parts = _parts(guests)
    spare = {n: AT[twin] for n, twin in _TWINS.items() if all(part.station != twin for part in parts)}

    def share(part: PartSetup) -> tuple[PartSetup, ...]:
        twin = spare.get(part.station) if part.name == AT[part.station].name else None
        # A pair has one power, which is the one that was picked.
        return (part, replace(twin, power=part.power)) if twin else (part,)

    players = (PlayerSetup(name=g.name, meal=g.wishes.meal, parts=share(p)) for g, p in zip(guests, parts, strict=True))
    return replace(table, players=tuple(players), race=_race(guests))


def question(lobby: Lobby) -> Banner:
    race = _race(list(lobby.guests.values())).capitalize()
    return Banner("Name your race", f"Initials: {race}" if race else "from last meals", "curious")


def place(lobby: Lobby, n: int) -> Station:
    if lobby.deciding:
        return _letter(lobby, n)
    if not (seat := holder(lobby, n)):
        return Station(n=n, title=AT[n].name, value=FREE, detail=AT[n].power, light="slow", excuse="No seat is left")
    guest = lobby.guests[seat]
    part = guest.wishes.part or AT[n]
    return Station(n=n, title=part.name, value=guest.name, detail=part.power, excuse="Taken")


def _letter(lobby: Lobby, n: int) -> Station:
    if n not in (seated := _seated(lobby)):
        return Station(n=n, title="", value="", detail="", light="off", excuse="Nobody's")
    guest = seated[n][1]
    meal = guest.wishes.meal if _initial(guest) else "Last meal?"
    light: Light = "on" if guest.wishes.turn else "slow"
    return Station(
        n=n, title=guest.name, value=_initial(guest).upper() or "?", detail=meal, light=light, excuse="See your phone"
    )


def draw(place: Station, canvas: Canvas) -> None:
    """The part's picture, its name, who has it and its power. While the race is named: the player and their meal."""
    if not place.title:
        return
    canvas.write_name((0, 3, 127, 12), place.title)
    draw_icon(canvas, 0, 16, slug(AT[place.n].name), 0)
    if len(place.detail) > _SMALL_LINE:
        canvas.write_name((39, 16, 127, 25), place.value)
        canvas.write_name((39, 29, 127, 47), place.detail, "small")
    else:
        canvas.write_name((39, 17, 127, 32), place.value, "large")
        canvas.write_name((39, 39, 127, 47), place.detail, "small")
