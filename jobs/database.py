"""Sharing a busy database."""

import contextlib
import time
from collections.abc import Iterator

from django.db import connection, transaction


@contextlib.contextmanager
def snapshot() -> Iterator[None]:
    """Reads within see one moment, and hold up no writer, which `atomic` would on SQLite."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextlib.contextmanager
def one_of_many() -> Iterator[None]:
    """A transaction, and then a pause as long. SQLite's writers do not queue, so a run of them would starve others."""
    with transaction.atomic():
        started = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        time.sleep(time.monotonic() - started)
