import pytest

from dealer import sandbox
from harness.services import Postgres
from tests import needs


@pytest.fixture(scope="package", autouse=True)
def _programs():
    for program in ("redis-server", "ssh"):
        needs.program(program)
    if not Postgres.programs():
        needs.missing("PostgreSQL is not installed")
    if problem := sandbox.problem():  # here, so that it comes before the fixtures that a module shares
        needs.missing(problem)
