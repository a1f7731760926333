"""An evening of A Perfectly Normal Pumpkin, played by its notes, for the tests and the manual's picture."""

from bodyparts.table.commands import GM
from bodyparts.table.recap.revealing import reveal_note
from tests.hosting import seat

NAMES = ("Ana", "Bo", "Cleo", "Dev", "Eli", "Fay")


class Evening:
    def __init__(self, table):
        self.table = table
        self.do = table.do

    def scene(self, title):
        """Only by a button that the scene before offers."""
        offered = [each["command"] for each in self.table.view(GM)["choices"] if each["label"] == f"Next: {title}"]
        self.table.send(*offered)

    def reveal(self, *numbers):
        for number in numbers:
            self.do("reveal-secret", number=number)

    def roll(self, part, face, then=None, **pledges):
        self.do("use", part=part)
        self.do("roll", faces=[face])
        if then:
            self.do(then)
        for donor, points in pledges.items():
            self.do("pledge", part=donor, points=points)
        if then and self.table.state["attempt"]:
            self.do("settle")

    def move(self, track, by=1):
        self.do("set-track", track=track, value=self.table.state["tracks"][track] + by)

    def note(self, sender, to, text):
        """Both of them let it into the recap."""
        sent = self.do("note", seat(sender), to=f"player-{to}", text=text)
        for player in (sender, to):
            self.table.run(reveal_note(self.table.host, seat(player), sent, True))

    def first_day(self):
        for n, name in enumerate(NAMES, 1):
            self.do("introduce", seat(n), name=name)
        self.do("start-adventure", name="A Perfectly Normal Pumpkin")
        self.scene("One mouth")
        self.do("narrate", text='Norman explains that he is "inspecting the road", in three voices.')
        self.reveal(1)
        self.roll("left-leg", 2, "fail")
        self.do("narrate", text="Norman goes through the hedge head first.")
        self.reveal(2)
        self.scene("Tea")
        self.roll("right-arm", 5)
        self.reveal(1)
        self.note(3, 4, "I could just shoot the cake")
        self.note(4, 3, "DO NOT SHOOT THE CAKE")
        self.roll("left-arm", 1, "force")
        self.move("suspicion")
        self.reveal(2)
        self.scene("Your call is important to us")
        self.roll("hair", 2, "force")
        self.reveal(1, 2)
        self.move("home")
        self.reveal(3)
        self.do("sleep")

    def second_day(self):
        self.scene("Lost property")
        self.reveal(1)
        self.roll("eyes", 6)
        self.move("home")
        self.move("suspicion")
        self.reveal(2)
        self.scene("Say aah")
        self.reveal(1)
        self.roll("left-leg", 1, "force")
        self.reveal(2)
        self.roll("right-leg", 2, "fail")
        self.move("suspicion")
        self.reveal(3)
        self.table.restart()
        self.scene("The Friday dance")
        self.reveal(1)
        self.do("call-strain", pair="arms")
        self.do("join-strain", part="left-arm")
        self.do("join-strain", part="right-arm")
        self.roll("left-leg", 2, "force", eyes=1, hair=1)
        self.move("home")
        self.reveal(2)
        self.scene("Cocoa")
        self.reveal(1, 2)
        self.do("repair", part="left-leg")
        self.do("sleep")

    def third_day(self):
        self.scene("Operation Marigold")
        self.reveal(1)
        self.roll("right-leg", 4)
        self.reveal(2)
        self.scene("Best in Show")
        self.roll("left-arm", 1, "force")
        self.move("suspicion")
        self.reveal(1, 2)
        self.scene("Soup")
        self.do("broadcast", player="player-2")
        self.do("hush")

    def win(self, ending="Home"):
        self.roll("right-arm", 3)
        self.move("home")
        self.reveal(1)
        self.roll("left-leg", 2, "force")
        self.roll("eyes", 5)
        self.move("home")
        self.reveal(2)
        self.do("narrate", text='Norman takes Gerald by both hands. "You were right," he says, six times at once.')
        self.move("home")
        self.reveal(3)
        self.scene(ending)

    def lose(self):
        for part in ("right-arm", "left-leg"):
            self.roll(part, 1, "fail")
            self.move("suspicion")
        self.scene("Caught")

    def play(self, ending):
        self.first_day()
        self.second_day()
        self.third_day()
        self.lose() if ending == "Caught" else self.win(ending)
