"""Sites for benchmarks."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness.services import Postgres
from harness.site import Site


def databases() -> list[str]:
    return ["SQLite", *(["PostgreSQL"] if Postgres.programs() else [])]


@contextlib.contextmanager
def site_on(database: str, **environment: str) -> Iterator[Site]:
    with contextlib.ExitStack() as stack:
        if database == "PostgreSQL":
            environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        yield stack.enter_context(Site(folder, **environment))


def seed(site: Site, code: str) -> str:
    return site.shell(f"from harness.seeding import event, players, tables\n{code}")
