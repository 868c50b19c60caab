"""A lease lets one worker at a time work on a row, and lets another take over when that one is gone."""

import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import DatabaseError, InterfaceError, connection, models, transaction
from django.db.models.functions import Now

TERM = timedelta(seconds=10)
RENEWAL_SECONDS = 2
WAKE_AGAIN_AFTER = timedelta(seconds=5)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)

log = logging.getLogger(__name__)
draining = threading.Event()  # this process is stopping: a job should end at its next commit
_held: dict[str, models.QuerySet[Any]] = {}


class Leased(models.Model):
    """Times are the database's, so that workers' clocks need not agree."""

    lease = models.CharField(max_length=32, blank=True, editable=False)
    lease_ends = models.DateTimeField(default=LONG_AGO, editable=False)
    woken = models.DateTimeField(default=LONG_AGO, editable=False)

    class Meta:
        abstract = True


class LostLeaseError(Exception):
    """Another worker has the row now."""


class Lease:
    def __init__(self, row: models.QuerySet[Any]) -> None:
        self._row = row
        self.on_loss: Callable[[], None] = lambda: None

    def renew(self, **changes: Any) -> None:
        if not self._row.update(lease_ends=Now() + TERM, **changes):
            raise LostLeaseError

    @contextlib.contextmanager
    def commit(self, **changes: Any) -> Iterator[None]:
        """A transaction that writes nothing unless the lease is still ours. It starts with `changes` to the row."""
        with transaction.atomic():
            self.renew(**changes)
            yield

    def keep_alive(self, until: threading.Event) -> None:
        try:
            while not until.wait(RENEWAL_SECONDS):
                try:
                    self.renew()
                except (DatabaseError, InterfaceError):
                    log.warning("A lease could not be renewed", exc_info=True)
                    connection.close()
        except LostLeaseError:
            self.on_loss()
        finally:
            connection.close()


def work_on(rows: models.QuerySet[Any], pk: int, job: Callable[[Lease], None]) -> bool:
    """Do `job` under the lease of the row `pk`. False if that is no longer among `rows`, or another worker has it."""
    token = secrets.token_hex(16)
    name = f"{rows.model.__name__} {pk}"
    if draining.is_set() or not _claim(unleased(rows).filter(pk=pk), token, name):
        return False
    row = _held[token] = rows.model._base_manager.filter(pk=pk, lease=token)
    lease, done = Lease(row), threading.Event()
    threading.Thread(target=lease.keep_alive, args=[done], daemon=True).start()
    woken: object = Now()  # after a failure, the next try waits a little
    try:
        job(lease)
        woken = LONG_AGO
    except LostLeaseError:
        log.warning("%s has gone to another worker", name)
    except Exception as error:
        error.add_note(f"This was while working on {name}.")
        raise
    finally:
        done.set()
        try:
            free(row, woken)
        finally:
            del _held[token]
    return True


def _claim(row: models.QuerySet[Any], token: str, name: str) -> bool:
    ours = {"lease": token, "lease_ends": Now() + TERM}
    if row.filter(lease="").update(**ours):
        return True
    if taken := row.update(**ours):
        log.warning("%s is taken over from a worker that fell silent", name)
    return bool(taken)


def drain(seconds: float) -> None:
    """Take no more jobs, give those in hand this long to end, and hand over whatever is left."""
    draining.set()
    deadline = time.monotonic() + seconds
    while _held and time.monotonic() < deadline:
        time.sleep(0.05)
    with contextlib.suppress(DatabaseError, InterfaceError):  # then the leases run out by themselves
        for row in list(_held.values()):
            free(row)


def unleased(rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
    return rows.filter(lease_ends__lt=Now())


def free(rows: models.QuerySet[Any], woken: object = LONG_AGO) -> None:
    rows.update(lease="", lease_ends=LONG_AGO, woken=woken)


def wake(rows: models.QuerySet[Any], enqueue: Callable[[int], object]) -> None:
    """Enqueue each of `rows` that no worker has, and again now and then in case the message is lost."""
    due = unleased(rows).filter(woken__lt=Now() - WAKE_AGAIN_AFTER)
    if pks := list(due.order_by("pk").values_list("pk", flat=True).distinct()):
        rows.model._base_manager.filter(pk__in=pks).update(woken=Now())
    for pk in pks:
        enqueue(pk)
