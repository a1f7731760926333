"""Connections that say nothing are closed, and never keep a player out."""

import socket
import sys
from contextlib import ExitStack, closing

import pytest
from yarl import URL

from bodyparts.web import limits
from tests.daemon import PATIENCE
from tests.web.serving import Serving
from tests.web.sockets import following


def connect(url):
    return socket.create_connection(("127.0.0.1", URL(url).port), timeout=PATIENCE)


def is_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


def test_silence_and_half_a_request_are_cut_off_but_an_open_page_is_not(served, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 1)
    with following(served.local, None) as page, connect(served.local) as silent, connect(served.local) as halting:
        page.receive()
        halting.sendall(b"GET /api/view HTTP/1.1\r\n")
        assert is_closed(silent) and is_closed(halting)
        revision = served.do("set-day", day=2)
        assert page.receive()["revision"] == revision


def test_at_the_limit_the_oldest_silent_connection_gives_way(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 5)
    with closing(Serving(tmp_path)) as served, ExitStack() as stack:
        silent = [stack.enter_context(connect(served.local)) for _ in range(5)]
        assert served.ask("/api/view").status == 200
        assert is_closed(silent[0])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets one process put a limit on another")
def test_out_of_descriptors_the_table_still_answers_and_the_log_stays_short(daemon):
    import resource

    import psutil

    allowed = psutil.Process(daemon.process.pid).num_fds() + 3
    before = resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (allowed, before[1]))
    with ExitStack() as stack:
        for _ in range(8):
            stack.enter_context(connect(daemon.url))
        assert daemon.view()["revision"] == 1
        stack.enter_context(connect(daemon.ready["mqtt"]))
        assert daemon.view()["revision"] == 1
    assert daemon.output().count("could not be accepted") == 1
    assert "Traceback" not in daemon.output()
