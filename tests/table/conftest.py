from contextlib import closing

import pytest

from tests.hosting import Hosting
from tests.table.parlour import Parlour, Setup, games_with


@pytest.fixture
def parlour(tmp_path):
    setup = Setup(("Ann", "Bob", "Cy", "Di"))
    with closing(Hosting(tmp_path / "data", "parlour", setup, games=games_with(Parlour()))) as hosting:
        yield hosting
