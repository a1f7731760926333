"""The GM's dial: its menu, the pictures that the menu opens, and the face of a die."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from bodyparts.gamekit import Refusal
from bodyparts.prop.bindings import Binding, Bindings
from bodyparts.prop.cursor import Cursor
from bodyparts.prop.menus import Node, Send
from bodyparts.prop.rolling import Rolling
from bodyparts.screens.frame import Picture
from bodyparts.table.timing import Clock

# A push this soon after another, with no turn between, is a slip of the finger.
DOUBLE_PUSH = 0.5
# A row that has changed under the cursor takes this long to read.
READING = 1.0


class Dial:
    def __init__(self, clock: Clock, rolling: Rolling, rows: Callable[[], list[Node]]) -> None:
        self._clock = clock
        self._rolling = rolling
        self._rows = rows
        self.menu: Cursor | None = None
        # Why no row is under the cursor: the menu has just opened, or the row is no longer offered.
        self.between: Literal["opened", "gone"] | None = None
        # The answer under the cursor, while the chosen row asks its question.
        self.answer: bool | None = None
        self._looking = False
        # Pictures that are on show without the menu, and the one that has been reached.
        self._slides: Callable[[], list[Picture]] = list
        self._slide = 0
        # Turning moves through them, and does not open the menu.
        self._paged = False
        self._pushed = self._changed = float("-inf")

    @property
    def viewing(self) -> Picture | None:
        """A picture that fills the panel, such as a QR code."""
        if self.menu:
            return self.menu.chosen.picture if self._looking else None
        return next(iter(self._slides()[self._slide :]), None)

    def present(self, slides: Callable[[], list[Picture]], *, paged: bool = False) -> None:
        self.close()
        self._slides, self._slide, self._paged = slides, 0, paged

    def close(self) -> None:
        self.menu = self.between = self.answer = None
        self._looking = False

    def refresh(self) -> None:
        """Catch up with the table. The cursor never lands on a row that nobody turned to."""
        if not (menu := self.menu):
            return
        before = menu.chosen.meaning
        if not menu.refresh():
            self.between, self.answer, self._looking = self.between or "gone", None, False
        elif menu.chosen.meaning != before:
            self._changed, self.answer = self._clock.time(), None

    def turn(self, steps: int) -> None:
        self._pushed = self._changed = float("-inf")
        if self.menu is None and self._paged and self.viewing:
            self._next_slide(steps)
        elif self.menu is None:
            self._rolling.turn(steps) if self._rolling.prompt and not self.viewing else self._open()
        elif self.answer is not None:
            self.answer = steps > 0
        else:
            # From between two rows, the first click reaches the nearer one.
            self.menu.turn(steps - (self.between is not None and steps > 0))
            self.between, self._looking = None, False

    def bindings(self) -> Bindings:
        if (back := self.back()) is None:
            return {"hold": Binding("menu", self._open), "tap": self._closed_push()}
        if self.viewing or not self.menu:
            push = back
        elif self.between:
            push = Binding("close", self.close)
        else:
            push = Binding("choose", self._choose, (self.menu.depth, self.menu.chosen.meaning, self.answer))
        close = Binding("close", partial(self.present, list))
        return {"tap": Binding(push.hint, partial(self._once, push.act), push.about), "hold": close}

    def _closed_push(self) -> Binding:
        rolling = self._rolling
        if not rolling.prompt:
            return Binding("menu", partial(self._once, self._open))
        if rolling.dial:
            return Binding("enter", partial(rolling.add, [rolling.dial], "dial"), rolling.attempt)
        return Binding("", _ask_for_a_turn)

    def back(self) -> Binding | None:
        """What leads one step out of whatever is open."""
        if not (menu := self.menu):
            return Binding("next", self._next_slide, self._slide) if self.viewing else None
        return Binding("back", partial(self._back, menu), (menu.depth, self._looking, self.answer is None))

    def _next_slide(self, steps: int = 1) -> None:
        self._slide = max(0, self._slide + steps)
        if not self.viewing:
            self.present(list)

    def _back(self, menu: Cursor) -> None:
        if self._looking or self.answer is not None:
            self._looking, self.answer = False, None
        elif menu.depth:
            menu.back()
            self.between = None
        else:
            self.close()

    def _once(self, act: Callable[[], Send | None]) -> Send | None:
        before, self._pushed = self._pushed, self._clock.time()
        return act() if self._pushed - before >= DOUBLE_PUSH else None

    def _open(self) -> None:
        self.present(list)
        self.menu, self.between = Cursor(self._rows), "opened"

    def _choose(self) -> Send | None:
        assert self.menu
        node = self.menu.chosen
        if node.children:
            if not self.menu.enter(node):
                raise Refusal("That needs typing. Use the console.")
        elif not (node.send or node.run):
            self._looking = True
        elif self._clock.time() - self._changed < READING:
            raise Refusal("That row has just changed. Look again.")
        elif node.question and not self.answer:
            self.answer = False if self.answer is None else None
        else:
            self.close()
            if node.run:
                node.run()
            return node.send
        return None


def _ask_for_a_turn() -> None:
    raise Refusal("Turn to the face, then push. Hold for the menu.")
