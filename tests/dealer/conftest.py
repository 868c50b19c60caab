from functools import partial

import pytest

from dealer import sandbox
from tests import needs
from tests.dealer.tables import Match


@pytest.fixture(autouse=True)
def _sandbox():
    if problem := sandbox.problem():
        needs.missing(problem)


@pytest.fixture
def play(tmp_path):
    return partial(Match, tmp_path)
