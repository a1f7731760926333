"""The games' own evenings, with their dice thrown under the emulated camera and read by the real reader."""

from contextlib import closing

import pytest

from bodyparts.vision.emulated import EmulatedCamera
from bodyparts.vision.live import LiveReader
from tests.daemon import until
from tests.games.droids import test_evening as droids
from tests.games.elbows import test_evening as elbows
from tests.robot import Play


class Filmed(Play):
    """Whatever an evening dials in or drops is thrown. Where the reader asks, the player answers on the dial."""

    def __init__(self, folder, game, camera, reader):
        self.camera, self.thrown, self.asked = camera, [], []
        super().__init__(folder, game, reader=reader)

    def dial_in(self, *faces):
        for face in faces:
            self.drop_die(face)

    def drop_die(self, face):
        rolling = self.robot.rolling
        if not rolling.faces:
            self.camera.clear()
        self.reader.wait_until_ready()
        self.camera.drop([face], sides=rolling.prompt.sides)
        self.thrown.append(rolling.prompt.sides)
        super().drop_die()
        until(lambda: self.run(self.settle()) or not rolling.reading, "the reader's answer")
        self.run(self.settle())
        if rolling.asking:
            self.asked.append(rolling.reason)
            super().dial_in(face)
        assert (rolling.faces or self.host.table.undo_window.past[0].command["faces"])[-1] == face


@pytest.mark.parametrize(
    ("game", "evening", "shapes"),
    [("droids", droids.play_an_evening, {6, 8, 12, 20}), ("elbows", elbows.play_an_evening, {20})],
    ids=["droids", "elbows"],
)
def test_an_evening_by_camera(tmp_path, game, evening, shapes):
    camera = EmulatedCamera(seed=1)
    with closing(LiveReader(camera)) as reader, closing(Filmed(tmp_path, game, camera, reader)) as robot:
        evening(robot)
    assert set(robot.thrown) >= shapes
    # The picture's grain follows the real clock, so one throw may be unclear.
    assert len(robot.asked) <= 1, robot.asked
