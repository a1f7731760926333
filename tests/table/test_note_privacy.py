"""Seeded random comings and goings, in which no phone may ever read what was written to someone else."""

import itertools
import random
from collections import Counter
from contextlib import suppress

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table import transfer
from bodyparts.table.errors import Unknown
from tests.table.parlour import start_table


class Evening:
    """It knows only what the people in the room do: who holds each token, and whom each note was meant for."""

    def __init__(self, table, game, luck):
        self.table, self.game, self.luck = table, game, luck
        self.serial = itertools.count()
        # The human behind each token, and the seat that each waiting token asked for.
        self.humans, self.asked = {}, {}
        # By each note's text: the humans who may read it, and the name on its seat if nobody had taken that.
        self.readers, self.unclaimed = {}, {}
        # Every name that each human has gone by, and what each has read in each save.
        self.names, self.read = {}, {}
        self.done = Counter()
        start_table(table, game, [self.fresh_name() for _ in range(4)])
        self.saves = [table.host.save.name]

    def fresh_name(self):
        return f"Name {next(self.serial)}"

    def views(self):
        for token in list(self.humans):
            try:
                yield token, self.table.host.view(self.table.phone(token))
            except Unknown:
                del self.humans[token]

    def seated(self):
        return {view.player: token for token, view in self.views() if view.player}

    def any_seat(self):
        return self.luck.choice(self.table.host.seats())

    def join(self):
        seat = self.luck.choice([each for each in self.table.host.seats() if not each.taken] or [self.any_seat()])
        human = self.humans[self.table.join(seat.player[-1])] = f"Human {next(self.serial)}"
        self.names[human] = {seat.name}

    def ask(self):
        if (seat := self.any_seat()).taken:
            # Until it is admitted, the phone might be anyone's.
            token = self.table.join(seat.player[-1], returning=True)
            self.humans[token], self.asked[token] = "A stranger", seat.player

    def admit(self):
        self.ask()
        seat = self.luck.choice([each for each in self.table.host.seats() if each.asking] or [self.any_seat()])
        waiting = self.table.host.seating.tokens_at(seat.player)[1]
        human = self.humans.get(self.seated().get(seat.player))
        self.table.manage("admit", player=seat.player)
        self.humans[waiting] = human

    def free(self):
        self.table.manage("free-seat", player=self.any_seat().player)

    def note(self):
        seated, to, text = self.seated(), self.any_seat(), f"#{next(self.serial)}"
        if not seated:
            raise Refusal("Nobody has joined.")
        writer = self.luck.choice(list(seated.values()))
        self.table.do("note", self.table.phone(writer), to=to.player, text=text)
        self.readers[text] = {self.humans[token] for token in (writer, seated.get(to.player)) if token}
        if to.player not in seated:
            self.unclaimed[text] = to.name

    def leave(self):
        self.table.do("leave", player=self.any_seat().player)

    def arrive(self):
        self.table.do("arrive", name=self.fresh_name())

    def undo(self):
        self.table.do("undo")

    def redo(self):
        self.table.do("redo")

    def new_table(self):
        names = [seat.name if self.luck.random() < 0.7 else self.fresh_name() for seat in self.table.host.seats()]
        start_table(self.table, self.game, self.luck.sample(names, self.luck.randint(2, len(names))))
        self.saves.append(self.table.host.save.name)

    def reopen(self):
        self.table.manage("open-save", game=self.game, name=self.luck.choice(self.saves))

    def import_copy(self):
        export, name = transfer.export(self.table.host.save, with_notes=True), f"Copy {next(self.serial)}"
        self.saves.append(transfer.import_save(self.table.folder, self.table.games, export.decode(), name).name)

    def restart(self):
        self.table.restart()

    def play(self):
        weights = {"note": 10, "join": 6, "undo": 4, "leave": 3, "arrive": 3, "redo": 3, "reopen": 2}
        moves = weights | dict.fromkeys(("ask", "admit", "free", "new_table", "import_copy", "restart"), 1)
        [move] = self.luck.choices(list(moves), list(moves.values()))
        before = {token: (view.players | view.away).get(view.player) for token, view in self.views()}
        with suppress(Refusal):
            getattr(self, move)()
            self.done[move] += 1
        for token, view in self.views():
            name = (view.players | view.away).get(view.player)
            if name and before.get(token) and move not in ("new_table", "reopen"):
                assert name == before[token], f"{move} made a token somebody else's"
            self.check(self.humans[token], view)

    def check(self, human, view):
        texts = {note.text for note in view.notes}
        for text in texts:
            # A note to an empty seat is for the first to come and be that player.
            if human not in self.readers[text] and self.unclaimed.pop(text, None) in self.names.get(human, ()):
                self.readers[text].add(human)
            assert human in self.readers[text], f"{human} read a note between {self.readers[text]}"
        if view.player:
            earlier = self.read.setdefault((human, self.table.host.save.name), set())
            assert texts >= earlier, f"{human} lost a note"
            earlier |= texts


@pytest.mark.parametrize("game", ["aliens", "parlour"])
def test_no_token_ever_reads_anothers_note_or_loses_its_own(parlour, game, each_seed):
    evening = Evening(parlour, game, random.Random(each_seed))
    for _ in range(250):
        evening.play()
    assert len(evening.done) >= 11 and any(evening.read.values())
