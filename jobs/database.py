"""Reading a busy database."""

import contextlib
from collections.abc import Iterator

from django.db import connection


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
