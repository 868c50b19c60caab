"""The whole site in one process: the web server, the workers, the beat and the git server."""

import asyncio
import contextlib
import os
import resource
import secrets
import socket
import sys

import filelock
from django.conf import settings
from django.core.management import call_command

from accounts.models import User
from dealer import sandbox
from jobs import leases, workers
from pokersite import boot, serving
from pokersite.asgi import application
from pokersite.celery import app
from pokersite.commands import UsageError
from submissions import house
from submissions.git import server as git_server
from submissions.models import Version
from tables import schedule
from tables.models import Room, Table
from tournaments.models import Event, Match

OPEN_FILES = 65536  # one for each spectator


def run(web: socket.socket, ssh: socket.socket, demo: bool) -> None:
    lock = filelock.FileLock(settings.DATA_DIR / "up.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise UsageError(f"another `pokersite up` is using {settings.DATA_DIR}") from None
    with contextlib.suppress(ValueError, OSError):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, OPEN_FILES) if most > 0 else OPEN_FILES, most))
    _prepare(demo)
    host_key = git_server.host_key()
    workers.start_workers(app)
    workers.start_beat(app)
    workers.in_background(lambda: asyncio.run(git_server.serve_forever(ssh, host_key)))
    serving.serve(application, web, _announce, _stop)


def _prepare(demo: bool) -> None:
    if not boot.is_migrated():
        call_command("migrate", verbosity=0)
    schedule.set_up(demo)
    house.set_up()
    if not settings.REDIS_URL:  # then no other worker exists, and whoever held a lease is dead
        for model in (Room, Table, Version, Event, Match):
            leases.free(model.objects.exclude(lease=""))
    if (
        not User.objects.filter(is_superuser=True).exists()
        and not User.objects.filter(username__iexact="admin").exists()
    ):
        User.objects.create_superuser("admin", password=(password := secrets.token_urlsafe(12)))
        print(f"The admin's username is admin, and the password, shown only this once, is {password}", flush=True)


def _announce() -> None:
    if problem := sandbox.problem():
        print(f"Only house bots can play here, because {problem}. Run the site in Docker to take others' bots.")
    print(f"Pokersite is at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)


def _stop() -> None:
    """At once: only committed hands count, and dealers and their bots die with this process."""
    sys.stdout.flush()
    os._exit(0)
