"""All five boards."""

from schematics.pcb import main_board, small_boards
from schematics.pcb.model import Design


def build() -> dict[str, Design]:
    makers = (main_board.design, small_boards.station, small_boards.dial, small_boards.beams, small_boards.light)
    return {board.name: board for board in (make() for make in makers)}
