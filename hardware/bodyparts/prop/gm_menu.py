"""The dial's menu: all that the GM can do which no fitted button does."""

from collections.abc import Collection, Iterable, Iterator

from bodyparts.gamekit import Choice
from bodyparts.prop.forms import correction, node_for, pressable
from bodyparts.prop.menus import Node, Send, grouped, submenu
from bodyparts.screens.chest import Message
from bodyparts.screens.qr import Address, Invitation
from bodyparts.table.commands import Redo, Undo, verb
from bodyparts.table.host import Host
from bodyparts.table.lobby.state import OpenLobby
from bodyparts.table.lobby.views import is_offered
from bodyparts.table.managing import Admit, NewCode, TurnAway


def gm_menu(host: Host, fitted: Collection[int], more: Iterable[Node] = ()) -> list[Node]:
    """`fitted` holds the numbers of the stations that are there, and the chest's.

    `more` goes after the host's rows, but a row in a group that the table's choices have leads that group.
    """
    table = host.table
    history, choices = _split(filter(pressable, table.choices), (verb(Undo), verb(Redo)))
    admissions, hosts = _split(filter(pressable, host.choices()), (verb(Admit), verb(TurnAway)))
    nodes = [*(node_for(choice, host=True) for choice in admissions), *map(node_for, history)]
    if table.correction and table.correctable:
        nodes.append(correction(table.correction, table.correctable))
    own, more = [node_for(choice) for choice in choices if choice.owner is None], list(more)
    joining = [row for row in more if row.group and any(row.group == node.group for node in own)]
    more = [row for row in more if row not in joining]
    nodes += grouped([*joining, *own], always=True)
    if players := _players(host, [c for c in choices if c.owner and not _on_a_button(c, fitted)]):
        nodes.append(Node("Act for a player", "players", children=players.copy))
    nodes += grouped([*_ways_in(host, hosts), *(node_for(choice, host=True) for choice in hosts), *more], always=True)
    if is_offered(table):
        nodes.append(Node("Open the lobby", "lobby", send=Send(OpenLobby(), host=True)))
    if host.health.faults:
        faults = [
            Node(part.replace("-", " ").capitalize(), part, picture=Message(fault))
            for part, fault in host.health.faults.items()
        ]
        nodes.append(submenu("Faults", "faults", faults))
    return nodes


def _split(choices: Iterable[Choice], verbs: Collection[str]) -> tuple[list[Choice], list[Choice]]:
    """Those with one of the verbs, and the rest."""
    halves: tuple[list[Choice], list[Choice]] = [], []
    for choice in choices:
        halves[choice.command["do"] not in verbs].append(choice)
    return halves


def _on_a_button(choice: Choice, fitted: Collection[int]) -> bool:
    return choice.gesture == "key" or (choice.gesture is not None and any(n in fitted for n in choice.stations))


def _players(host: Host, choices: list[Choice]) -> list[Node]:
    owned: dict[str, list[Node]] = {}
    for choice in choices:
        owned.setdefault(choice.owner or "", []).append(node_for(choice))
    names = {**host.table.scene.away, **host.table.scene.players}
    return [submenu(names.get(player, player), player, nodes) for player, nodes in owned.items()]


def _ways_in(host: Host, hosts: list[Choice]) -> Iterator[Node]:
    """The QR codes, in the same group as the choice that changes the code."""
    links = host.links
    if links.join_url and links.gm_url:
        group = next((choice.group for choice in hosts if choice.command["do"] == verb(NewCode)), "")
        yield Node(
            "Players join", "join", picture=Invitation(links.join_url, "Scan to join", links.join_code), group=group
        )
        yield Node("Address to type", "address", picture=Address(links.join_url, links.join_code), group=group)
        yield Node("GM's console", "console", picture=Invitation(links.gm_url, "GM only"), group=group)
