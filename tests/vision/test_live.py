"""The threaded reader, as the prop drives it. Waits here are for threads, and time nothing."""

from queue import Queue

import pytest

from bodyparts.vision.cameras import CameraError
from bodyparts.vision.emulated import EmulatedCamera
from bodyparts.vision.live import LiveReader


class Tower:
    def __init__(self):
        self.camera, self.faults, self.reports = EmulatedCamera(seed=1), Queue(), Queue()
        self.reader = LiveReader(self.camera, patience=15, on_fault=self.faults.put)

    def ask(self):
        self.reader.arm(6)
        self.reader.wait_until_ready()

    def drop(self, *faces, wanted=1):
        self.camera.drop(faces)
        self.reader.read(wanted, lambda faces, reason, offers: self.reports.put((tuple(faces), reason)))

    def report(self):
        return self.reports.get(timeout=30)


@pytest.fixture
def tower():
    tower = Tower()
    yield tower
    tower.reader.close()


def test_a_roll_may_be_dropped_one_die_at_a_time(tower):
    tower.ask()
    tower.drop(5, wanted=2)
    assert tower.report() == ((5,), "")
    tower.drop(2, wanted=1)
    assert tower.report() == ((2,), "")


def test_dice_that_follow_closely_are_reported_once_and_together(tower):
    tower.ask()
    tower.drop(5, wanted=2)
    tower.drop(2, wanted=2)
    assert tower.report() in (((2, 5), ""), ((5, 2), ""))
    assert tower.reports.empty()


@pytest.mark.parametrize("faces", [(6, 1, 4), (4, 6, 1)])
def test_faces_come_from_left_to_right_so_that_no_die_is_always_the_lowest(tower, faces):
    tower.ask()
    tower.drop(*faces, wanted=3)
    assert tower.report() == (faces, "")


def test_a_cancelled_roll_is_never_reported(tower):
    tower.ask()
    tower.drop(5)
    tower.reader.rest()
    # The preview takes its turn after the reading, on the same thread.
    tower.reader.preview().result(30)
    assert tower.reports.empty()


def test_a_die_that_beats_the_camera_is_refused(tower):
    tower.reader.arm(6)
    tower.drop(5)
    assert tower.report() == ((), "the die fell before the camera saw the tray")


def test_an_unplugged_camera_is_named_refuses_and_comes_back(tower):
    tower.ask()
    tower.camera.plugged_in = False
    assert "unplugged" in tower.faults.get(timeout=30)
    tower.drop(5)
    assert tower.report() == ((), "the camera is not working")
    with pytest.raises(CameraError, match="unplugged"):
        tower.reader.preview().result(30)
    tower.camera.clear()
    tower.camera.plugged_in = True
    assert tower.faults.get(timeout=30) is None
    tower.ask()
    tower.drop(3)
    assert tower.report() == ((3,), "")
