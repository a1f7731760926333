"""The dial's menu: all that the GM can do which no fitted button does."""

from collections.abc import Collection
from dataclasses import replace

from bodyparts.gamekit import Choice
from bodyparts.prop.menus import Node, correction, grouped, node_for, pressable
from bodyparts.screens.chest import Invitation, Message
from bodyparts.table.host import Host
from bodyparts.table.scene import history_choices


def gm_menu(host: Host, fitted: Collection[int]) -> list[Node]:
    """`fitted` holds the numbers of the stations that are there, and the chest's."""
    table = host.table
    nodes = [node_for(choice) for choice in history_choices(table.undo_window)]
    if prompt := table.correctable:
        nodes.append(Node("Correct the last roll", children=lambda: correction(prompt)))
    choices = [choice for choice in table.scene.choices if pressable(choice)]
    nodes += grouped((node_for(choice) for choice in choices if choice.owner is None), always=True)
    if players := _players(host, [c for c in choices if c.owner and not _on_a_button(c, fitted)]):
        nodes.append(Node("Act for a player", children=players.copy))
    nodes += grouped([*_ways_in(host), *(node_for(choice, host=True) for choice in host.choices())], always=True)
    if host.health.faults:
        faults = [Node(part.capitalize(), picture=Message(fault)) for part, fault in host.health.faults.items()]
        nodes.append(Node("Faults", children=faults.copy))
    return nodes


def _on_a_button(choice: Choice, fitted: Collection[int]) -> bool:
    return choice.gesture == "key" or (choice.gesture is not None and any(n in fitted for n in choice.stations))


def _players(host: Host, choices: list[Choice]) -> list[Node]:
    names = host.table.scene.players
    return grouped((replace(node_for(c), group=names.get(c.owner or "", "")) for c in choices), always=True)


def _ways_in(host: Host) -> list[Node]:
    if not (host.join_url and host.gm_url):
        return []
    return [
        Node("Players join", picture=Invitation(host.join_url, "Join", host.keys.join_code), group="Join code"),
        Node("GM's console", picture=Invitation(host.gm_url, "GM only"), group="Join code"),
    ]
