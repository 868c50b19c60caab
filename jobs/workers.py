"""Celery's workers and its beat, as threads of this process."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from celery import Celery
from celery.beat import Scheduler, Service
from django.db import DatabaseError, connection
from django.utils import timezone

from jobs.models import Worker

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# A pool for each queue, so that a push never waits behind a tournament.
POOLS = {"tables": 250, "matches": CORES, "builds": max(2, CORES)}
SIGN_OF_LIFE = timedelta(seconds=10)
SILENT_AFTER = 3 * SIGN_OF_LIFE

log = logging.getLogger(__name__)


def in_background(job: Callable[[], object]) -> None:
    threading.Thread(target=job, daemon=True).start()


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


def _show_signs_of_life(name: str) -> None:
    while True:
        try:
            Worker.objects.update_or_create(name=name, defaults={"queues": ", ".join(POOLS), "seen": timezone.now()})
            Worker.objects.filter(seen__lt=timezone.now() - SILENT_AFTER).delete()
        except DatabaseError as error:
            log.warning("The database does not answer: %s", error)
        connection.close()
        time.sleep(SIGN_OF_LIFE.total_seconds())


def beat(app: Celery) -> None:
    Service(app, scheduler_cls=Scheduler).start()
