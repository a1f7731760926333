"""Webcams and Raspberry Pi cameras."""

import math
import time
from typing import Any, Protocol

import cv2

from bodyparts.vision.pixels import Array
from bodyparts.vision.settings import CameraSettings

# Over the robot's tray, a d20's numerals are then about 28 pixels high.
SIZE = (1280, 960)
FIRST_PAUSE = 1.0  # seconds


class CameraError(Exception):
    """Its text names the cause and the cure."""


class Camera(Protocol):
    """Used from one thread. Any call may block, and any but `close` may raise `CameraError`."""

    def open(self) -> None: ...

    def frame(self) -> Array:
        """Waits for the next picture."""

    def idle(self) -> None:
        """Lets a moment pass cheaply, and leaves no old picture waiting."""

    def close(self) -> None: ...


class Webcam:
    def __init__(self, number: int) -> None:
        self._number = number
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        # OpenCV would print a warning at every retry. Version 4.6 keeps this call at the top level.
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)
        if not self._capture.open(self._number):
            raise CameraError(
                f"Webcam {self._number} is missing or busy. Plug it in, close any program that uses it, "
                "and allow this one to use the camera."
            )
        # Uncompressed pictures of this size would cross USB 2 only a few times a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])

    def frame(self) -> Array:
        self.idle()
        decoded, picture = self._capture.retrieve()
        if not decoded:
            raise CameraError(f"Webcam {self._number} sends damaged pictures. Try another cable or port.")
        # Some webcams ignore the size that was asked for. The middle of a wide picture is what their 640 x 480 shows.
        spare = max(0, picture.shape[1] - picture.shape[0] * SIZE[0] // SIZE[1]) // 2
        picture = picture[:, spare : picture.shape[1] - spare]
        scale = max(SIZE) / max(picture.shape)
        return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else picture

    def idle(self) -> None:
        # The driver queues pictures until they are taken, and not every driver lets the queue be shortened.
        if not self._capture.grab():
            raise CameraError(f"Webcam {self._number} has stopped. Check its cable.")

    def close(self) -> None:
        self._capture.release()


class PiCamera:
    def __init__(self, number: int) -> None:
        self._number = number
        self._camera: Any = None
        self._pause, self._paused_until = FIRST_PAUSE, -math.inf

    def open(self) -> None:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:
            # The ValueError comes from a NumPy that is newer than the one picamera2 was built for.
            raise CameraError(
                f"picamera2 does not load ({error}). Run `sudo apt install python3-picamera2 python3-opencv`, "
                "and use a venv made with --system-site-packages that has no NumPy of its own."
            ) from error
        fault = CameraError(
            f"Pi camera {self._number} is missing or busy. Close any program that uses it, "
            "or power off and reseat its ribbon cable."
        )
        # Each Picamera2 that fails to open leaks a descriptor and logs an error. So none is made for a missing
        # camera, and a busy one is tried ever more rarely: about 30 times in a week.
        if self._number >= len(Picamera2.global_camera_info()) or time.monotonic() < self._paused_until:
            raise fault
        try:
            self._camera = camera = Picamera2(self._number)
            wide, tall = camera.sensor_resolution
            configuration = camera.create_preview_configuration(
                # libcamera's RGB888 lies in memory as BGR, which is OpenCV's order.
                main={"size": SIZE, "format": "RGB888"},
                # Left to itself it picks a sensor mode that crops away the tray's edges.
                raw={"size": (wide // 2, tall // 2)},
                queue=False,
            )
            camera.configure(configuration)
            if "AfMode" in camera.camera_controls:
                camera.set_controls({"AfMode": 2})  # continuous
            camera.start()
        except (RuntimeError, IndexError, OSError) as error:
            self._paused_until, self._pause = time.monotonic() + self._pause, self._pause * 1.5
            raise fault from error
        self._pause = FIRST_PAUSE

    def frame(self) -> Array:
        try:
            picture: Array = self._camera.capture_array("main")
        except (RuntimeError, OSError) as error:
            raise CameraError(f"Pi camera {self._number} has stopped. Check its ribbon cable.") from error
        return picture

    def idle(self) -> None:
        time.sleep(0.05)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            camera.close()


def camera_for(settings: CameraSettings) -> Camera:
    return PiCamera(settings.number) if settings.kind == "pi" else Webcam(settings.number)
