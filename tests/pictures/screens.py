"""Plays on mock pins, and saves what the chips hold: python -m tests.pictures.screens"""

import tempfile
from contextlib import closing
from pathlib import Path

from tests.pictures.sheet import save_sheet
from tests.robot import Play


def main(robot):
    stations, chest = [], []

    def shot(caption, where):
        (chest if where == "chest" else stations).append((caption, robot.image(where)))

    robot.host.address = "http://192.168.1.20:8080"
    for n, name in enumerate(("Hair", "Eyes", "Left arm", "Right leg"), 1):
        shot(f"{name}, fresh", 6 if n == 4 else n)
    shot("Idle", "chest")
    robot.do("set-target", part="eyes", target=4)
    robot.do("set-target", part="left-leg", target=6)
    robot.do("set-scraps", player="player-5", scraps=5)
    shot("Worn, with a torn card", 5)
    robot.tap("eyes")
    shot("A roll is asked", 2)
    shot("Waiting for the die", "chest")
    robot.tap("eyes")
    shot("The stations as faces", 5)
    robot.tap("chest")
    robot.turn(3)
    shot("A face on the dial", "chest")
    robot.drop_die(1)
    shot("The cost before the hold", 2)
    shot("A miss", "chest")
    robot.tap("hair")
    shot("A rival press", 1)
    robot.press("eyes", 0.6)
    shot("Holding", 2)
    robot.wait(0.5)
    robot.release("eyes")
    robot.wait(3)
    shot("Overload", 2)
    shot("A friend can help", 3)
    shot("Overload", "chest")
    robot.tap("left-arm")
    shot("A point is pledged", 3)
    shot("Ready to settle", 2)
    robot.tap("chest")
    robot.hold("eyes")
    shot("Shut down", 2)
    shot("Burnt out", "chest")
    robot.tap("eyes")
    shot("When it returns", 2)
    robot.tap("left-leg")
    robot.drop_die(6)
    shot("A six eases the target", 5)
    shot("A six", "chest")
    robot.hold("hair")
    shot("Marking a paper card", 1)
    robot.tap("chest")
    robot.wait(4)
    robot.drop_die(3)
    shot("A stray die", "chest")
    robot.chord("right-arm")
    robot.wait(6)
    shot("During a broadcast", 4)
    shot("The countdown", "chest")
    robot.do("pause")
    shot("Paused", "chest")
    robot.hold("chest")
    robot.menu("Strenuous", "Arms")
    shot("A strenuous act", 3)
    robot.tap("chest")
    robot.menu("Rest", "8")
    robot.wait(3)
    shot("At rest", "chest")
    robot.tap("dial")
    shot("The GM's menu opens", "chest")
    robot.turn(1)
    shot("A row", "chest")
    robot.hold("dial")
    robot.menu("Set a value", "Set a target", "Left Leg")
    shot("A number", "chest")
    robot.hold("dial")
    robot.menu("New game", "Body Parts", "4")
    shot("A question", "chest")
    robot.hold("dial")
    robot.menu("Join code", "Address")
    shot("Joining by hand", "chest")
    robot.hold("dial")
    robot.menu("Join code", "Players join")
    shot("Joining", "chest")
    robot.hold("dial")
    robot.menu("Wake to a new day")
    shot("A new day", "chest")
    robot.manage(
        "new-game",
        game="aliens",
        table={
            "players": [
                {"name": "A", "parts": [{"name": "Хвост", "power": "Вертолёт"}, {"name": "Μύτη", "power": "Ραντάρ"}]},
                {
                    "name": "B",
                    "parts": [{"name": "Écharpe télescopique", "power": "Finds anything that was ever lost"}],
                },
            ]
        },
    )
    for n, caption in enumerate(("Your own parts", "In other scripts", "With long names", "A station not in use"), 1):
        shot(caption, n)
    save_sheet("stations", stations)
    save_sheet("chest", chest)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Play(Path(folder))) as play:
        main(play)
