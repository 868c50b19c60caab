from functools import partial

import pytest

from tests.dealer.tables import Match


@pytest.fixture(autouse=True)
def _sandbox(needs_sandbox):
    pass


@pytest.fixture
def play(tmp_path):
    return partial(Match, tmp_path)
