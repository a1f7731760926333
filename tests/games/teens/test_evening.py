"""On the robot's buttons, dial and tower alone."""

from tests.games.teens.school import DASH, GLORP, NOVA, SPROCKET


def choose(robot, station, *labels):
    robot.tap(station)
    robot.pick(*labels)


def test_a_check_takes_three_taps_and_a_die(build_robot):
    robot = build_robot("teens")
    choose(robot, "dash", "Driving", "Fair")
    robot.drop_die(3)
    assert robot.shows("dash", "YES!")


def test_an_evening(build_robot):
    robot = build_robot("teens")

    def teen(player):
        return robot.state["teens"][player]

    robot.menu("Act for a player", "Player 1", "new teen", "Yes")
    choose(robot, 1, "own dice")
    robot.drop_die(2)
    robot.drop_die(6)
    robot.drop_die(1, 2, 3, 4, 5, 6, 3)
    choose(robot, 1, "Swap", "Smarts", "Driving")
    choose(robot, 1, "Shift", "Bod", "RWP")
    choose(robot, 1, "Next")
    choose(robot, 1, "Near Human")
    choose(robot, 1, "Pick an origin", "Robot kid")
    choose(robot, 1, "own dice")
    robot.drop_die(5, 1, 2)
    robot.dial_in(7, 1, 1)
    choose(robot, 1, "own dice")
    robot.drop_die(3)
    choose(robot, 1, "Pick a knack", "Air guitar to", "Air guitar", "3")
    choose(robot, 1, "Next")
    for trait in ("Always hungry", "Bookish", "Bossy"):
        choose(robot, 1, "Pick a trait")
        robot.tap(1)
        robot.pick(trait)
    choose(robot, 1, "Next")
    choose(robot, 1, "own dice")
    robot.drop_die(4, 4)
    robot.drop_die(2)
    choose(robot, 1, "nickname", "Biscuit to Comet", "Comet")
    choose(robot, 1, "Join the class")
    assert list(teen(DASH)["stats"].values()) == [2, 2, 6, 3, 3, 5, 6, 3]
    assert (teen(DASH)["powers"], teen(DASH)["cash"]) == (["Frost breath"], 80)
    assert robot.shows("comet", "HELLO!")

    robot.menu("Draw a scene")
    choose(robot, "comet", "Looks", "Air guitar", "Wild")
    robot.drop_die(4)
    assert robot.shows("comet", "BACKFIRE")

    choose(robot, "glorp", "Bod", "rival", "Nova", "Another stat", "Cool", "Roll")
    robot.drop_die(4)
    robot.tap("nova")
    robot.pick("2")
    assert robot.shows("glorp", "WINS!")
    assert robot.shows("nova", "LOSES")
    robot.hold("nova")
    robot.pick("Take a hit", "3")
    assert robot.shows("nova", "DAZED")
    robot.tap("nova")
    assert robot.keys() == {}

    robot.restart()
    robot.hold("sprocket")
    robot.pick("Luck", "Easy")
    robot.hold("sprocket")
    choose(robot, "sprocket", "Smarts", "rival", "GM", "5 to 6", "5")
    robot.dial_in(1, 6)
    assert robot.shows_number("nova", 1)
    choose(robot, "glorp", "Cool")
    robot.tap("chest")
    choose(robot, "glorp", "Cool", "Hard")
    robot.drop_die(1)
    assert (teen(NOVA)["bonk"], teen(SPROCKET)["lucky"]) == (3, False)
    robot.menu("Undo")
    assert teen(NOVA)["dazed"]
    robot.drop_die(6)

    robot.hold("glorp")
    robot.pick("shop", "Mood socks")
    robot.menu("Grounding", "Ground Glorp")
    robot.menu("Allowances", "Stop Nova")
    robot.menu("Set a value", "Set cash", "Comet", "75")
    robot.menu("Payday")
    robot.menu("Next scene")
    assert [teen(player)["cash"] for player in (DASH, NOVA, GLORP)] == [115, 200, 70]
    assert robot.shows("glorp", "Grounded")
    assert (robot.state["week"], robot.state["scene"]["number"], teen(SPROCKET)["lucky"]) == (2, 2, True)
