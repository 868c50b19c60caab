"""Run tables, matches and builds for a scaled-out site. SIGTERM lets the hands in play finish first."""

import os
import signal
import threading
from argparse import Namespace

from dealer import sandbox
from pokersite import boot
from pokersite.commands import UsageError

DRAIN_SECONDS = 20


def run(options: Namespace) -> int:
    if problem := sandbox.problem():  # or it would take tables, and stand every user's Player up
        raise UsageError(f"this machine cannot be a worker: {problem}")
    boot.join_scaled_out_site()

    from jobs import workers  # they need Django to be set up
    from pokersite.celery import new_app

    stop = threading.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, lambda *_: stop.set())
    workers.start_workers(new_app)
    print("Working.", flush=True)
    stop.wait()
    workers.drain(DRAIN_SECONDS)
    print("Drained.", flush=True)
    os._exit(0)  # without waiting for the pools' threads
