"""Celery's workers and its beat, as threads of this process."""

import contextlib
import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from celery import Celery
from celery.beat import Scheduler, Service
from celery.signals import after_task_publish
from celery.worker import state
from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from dealer.host import CORES
from jobs import leases
from jobs.models import Worker

# A pool for each queue, so that a push never waits behind a tournament.
POOLS = {"tables": 250, "matches": CORES, "builds": max(2, CORES)}
SIGN_OF_LIFE = timedelta(seconds=10)
SILENT_AFTER = 3 * SIGN_OF_LIFE

log = logging.getLogger(__name__)


def in_background(job: Callable[[], object]) -> None:
    """For what must run as long as the process. If it ends so does the process, which its supervisor can restart."""

    def run() -> None:
        try:
            job()
        except BaseException:
            log.exception("A background job failed")
        if not leases.draining.is_set():
            log.critical("Stopping, because a background job has ended")
            os._exit(1)

    threading.Thread(target=run, daemon=True).start()


def start_workers(new_app: Callable[[], Celery]) -> None:
    name = f"{socket.gethostname()}:{os.getpid()}"
    for queue, threads in POOLS.items():
        # An app for each, because the choice of queues is the app's. Celery's event loop is one to a process.
        worker = new_app().WorkController(
            hostname=f"{queue}@{name}",
            queues=[queue],
            pool="threads",
            concurrency=threads,
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        in_background(worker.start)
    in_background(lambda: _show_signs_of_life(name))


def drain(seconds: float) -> None:
    """The pools stop listening too, or they would swallow the messages that other workers need."""
    leases.draining.set()
    # The exit status that Celery's own handler of SIGTERM leaves for its workers to find.
    state.should_stop = 0  # type: ignore[assignment]
    leases.drain(seconds)


def _touch_alive(**_: object) -> None:
    """For the containers' health checks."""
    with contextlib.suppress(OSError):
        (settings.DATA_DIR / "alive").touch()


def _show_signs_of_life(name: str) -> None:
    while True:
        try:
            Worker.objects.update_or_create(name=name, defaults={"queues": ", ".join(POOLS), "seen": timezone.now()})
            Worker.objects.filter(seen__lt=timezone.now() - SILENT_AFTER).delete()
            _touch_alive()
        except (DatabaseError, InterfaceError) as error:
            log.warning("The database does not answer: %s", error)
        connection.close()
        time.sleep(SIGN_OF_LIFE.total_seconds())


def beat(app: Celery) -> None:
    after_task_publish.connect(_touch_alive)
    Service(app, scheduler_cls=Scheduler).start()
