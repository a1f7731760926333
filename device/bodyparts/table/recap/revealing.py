"""A person's choice to let one of their notes into the recap."""

from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.table.commands import Viewer
from bodyparts.table.errors import Forbidden
from bodyparts.table.host import Host


async def reveal_note(host: Host, viewer: Viewer, note_id: int, reveal: bool) -> int:
    """Only a phone that may read the note can choose, so a seat that changes hands brings no say over it."""

    async def choose() -> int:
        table, seat = host.table, host.seating.current(viewer).player
        if seat is None or seat not in table.head.people:
            raise Forbidden("Only a player's own seat can reveal a note.")
        reads = host.seating.reads(seat)
        note = next((each for each in reversed(table.notes) if each.id == note_id and each.text), None)
        if note and reads(note.sender_person, note.sender, note.id):
            chosen = replace(note, sender_reveals=reveal)
        elif note and reads(note.to_person, note.to, note.id):
            chosen = replace(note, recipient_reveals=reveal)
        else:
            raise Refusal("You have no such note.")
        if chosen != note:
            await table.amend_note(chosen)
        return table.head.revision

    return await host.turns.take(choose)
