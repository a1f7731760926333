from contextlib import closing

from bodyparts.prop.settings import PropSettings
from tests.robot import Play


class SlowImports(Play):
    """As on a Pi, the waking face is on the glass before gpiozero has been read."""

    def build(self):
        rig = super().build()
        start = rig.board.start

        def late(*args):
            self.panels.flush()
            assert rig.bus.selected
            start(*args)
            assert not rig.bus.selected, "Claiming its reset pin resets the multiplexer"

        rig.board.start = late
        return rig


def test_a_robot_with_one_panel_starts_with_no_fault(tmp_path):
    with closing(SlowImports(tmp_path, settings=PropSettings(fitted=("station-1",)))) as robot:
        assert robot.host.health.faults == {}
        assert robot.shows_number(1, 3)
