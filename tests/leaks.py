"""A retry loop must leave nothing behind, however long it runs."""

import logging
import threading
from contextlib import contextmanager

import psutil


def held():
    process = psutil.Process()
    return process.num_fds() if hasattr(process, "num_fds") else process.num_handles(), threading.active_count()


@contextmanager
def bounded(caplog, lines=0):
    """Wrap dozens of retries. One may be under way at the end, with its few descriptors and its thread."""
    caplog.set_level(logging.INFO, "bodyparts")
    (descriptors, threads), logged = held(), len(caplog.records)
    yield
    now = held()
    assert now[0] <= descriptors + 6 and now[1] <= threads + 1, f"From {descriptors, threads} to {now}"
    assert len(caplog.records) - logged <= lines, caplog.text
