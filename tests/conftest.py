import pytest

from dealer import sandbox
from tests import needs


@pytest.fixture
def needs_sandbox():
    if problem := sandbox.problem():
        needs.missing(problem)
