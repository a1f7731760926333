"""The drivers, over stand-ins for OpenCV's capture and for picamera2."""

import logging
import os
import sys
import threading
import time
from queue import Queue
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import psutil
import pytest

from bodyparts.vision import cameras
from bodyparts.vision.cameras import CameraError, PiCamera, Webcam
from bodyparts.vision.feed import Feed


class Capture:
    """Queues numbered pictures, as a webcam's driver does."""

    def __init__(self):
        self.present, self.queue, self.taken = True, Queue(), None

    def open(self, number):
        return self.present

    def set(self, name, value):
        return False

    def grab(self):
        self.taken = self.queue.get()
        self.queue.task_done()
        return self.taken is not None

    def retrieve(self):
        return True, np.full((720, 1280, 3), self.taken, np.uint8)

    def release(self):
        pass


def picamera2(attached=1, **behaviour):
    return SimpleNamespace(Picamera2=Mock(global_camera_info=lambda: [{"Num": 0}] * attached, **behaviour))


@pytest.fixture
def capture(monkeypatch):
    capture = Capture()
    monkeypatch.setattr(cv2, "VideoCapture", lambda: capture)
    return capture


def test_a_missing_or_busy_webcam_is_named(capture):
    capture.present = False
    with pytest.raises(CameraError, match="Webcam 2 is missing or busy"):
        Webcam(2).open()


def test_pictures_from_before_the_roll_are_drained_unseen(capture):
    faults = Queue()
    feed = Feed(Webcam(0), faults.put)
    for stale in range(5):
        capture.queue.put(stale)
    capture.queue.join()
    feed.wanted, asked = True, time.monotonic() - 1
    capture.queue.put(100)
    capture.queue.put(100)
    picture = feed.after(asked, 30).picture
    assert picture.shape == (720, 960, 3)
    assert {int(frame.picture.max()) for frame in feed.between(0, float("inf"))} == {100}
    capture.queue.put(None)
    assert faults.get(timeout=30) == "Webcam 0 has stopped. Check its cable."
    feed.close()


def test_a_pi_camera_shows_its_whole_sensor_and_queues_nothing(monkeypatch):
    chip = Mock(sensor_resolution=(4608, 2592), camera_controls={"AfMode": (0, 2, 0)})
    monkeypatch.setitem(sys.modules, "picamera2", picamera2(return_value=chip))
    camera = PiCamera(0)
    camera.open()
    chip.create_preview_configuration.assert_called_once_with(
        main={"size": (1280, 960), "format": "RGB888"}, raw={"size": (2304, 1296)}, queue=False
    )
    chip.set_controls.assert_called_once_with({"AfMode": 2})
    assert camera.frame() is chip.capture_array.return_value
    camera.close()
    chip.close.assert_called_once()


@pytest.mark.parametrize(
    ("module", "cure"),
    [
        (None, "apt install python3-picamera2"),
        (picamera2(attached=0), "ribbon cable"),
        (picamera2(side_effect=RuntimeError), "Close any program"),
    ],
)
def test_a_pi_camera_that_will_not_start_names_the_cure(monkeypatch, module, cure):
    monkeypatch.setitem(sys.modules, "picamera2", module)
    with pytest.raises(CameraError, match=cure):
        PiCamera(0).open()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not count descriptors")
@pytest.mark.parametrize(("attached", "most"), [(0, 0), (1, 25)], ids=["missing", "busy"])
def test_hours_of_retries_leave_descriptors_threads_and_the_log_bounded(monkeypatch, caplog, attached, most):
    leaked, tries, faults, done = [], [0], [], threading.Event()

    def fail_as_picamera2_does(number):
        # Version 0.3.38 opens a pipe first, and only the end that it wraps in a file is ever closed.
        reading, writing = os.pipe()
        os.close(reading)
        leaked.append(writing)
        logging.getLogger("picamera2").error("Camera __init__ sequence did not complete.")
        raise RuntimeError

    class Retried(PiCamera):
        def close(self):
            tries[0] += 1
            if tries[0] == 3 * 3600 // 2:
                done.set()

    monkeypatch.setitem(sys.modules, "picamera2", picamera2(attached, side_effect=fail_as_picamera2_does))
    monkeypatch.setattr(cameras, "time", SimpleNamespace(monotonic=lambda: 2 * min(tries[0], 3 * 3600 // 2)))
    descriptors, threads = psutil.Process().num_fds(), threading.active_count()
    feed = Feed(Retried(0), faults.append, retry=0)
    assert done.wait(60)
    assert threading.active_count() <= threads + 1
    feed.close()
    assert psutil.Process().num_fds() <= descriptors + most
    assert len(caplog.records) == len(leaked) <= most
    assert len(faults) == 1
    for descriptor in leaked:
        os.close(descriptor)


def test_a_pi_camera_that_was_busy_is_opened_once_it_is_free(monkeypatch):
    now, chip = [0], Mock(sensor_resolution=(4608, 2592), camera_controls={})
    monkeypatch.setitem(sys.modules, "picamera2", picamera2(side_effect=[RuntimeError, chip]))
    monkeypatch.setattr(cameras, "time", SimpleNamespace(monotonic=lambda: now[0]))
    camera = PiCamera(0)
    with pytest.raises(CameraError):
        camera.open()
    now[0] = 2
    camera.open()
    chip.start.assert_called_once()
