import pytest

from harness.services import Postgres
from tests import needs


@pytest.fixture(scope="session", autouse=True)
def _programs():
    for program in ("redis-server", "ssh"):
        needs.program(program)
    if not Postgres.programs():
        needs.missing("PostgreSQL is not installed")


@pytest.fixture(autouse=True)
def _sandbox(needs_sandbox):
    pass
