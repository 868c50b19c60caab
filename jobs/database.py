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
            allow_pauses()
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


def allow_pauses() -> None:
    """Lift the limit on idling for this transaction, which must hold no lock that a worker wants."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
