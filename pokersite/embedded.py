"""The whole site in one process: the web server, the workers, the beat and the git server."""

import asyncio
import socket

import filelock
from django.conf import settings

from dealer import sandbox
from jobs import leases, workers
from pokersite import first_start, serving
from pokersite.asgi import application
from pokersite.celery import app, new_app
from pokersite.commands import UsageError
from submissions.git import server as git_server
from submissions.models import Version
from tables.models import Room, Table
from tournaments.models import Event, Match


def run(web: socket.socket, ssh: socket.socket, demo: bool) -> None:
    lock = filelock.FileLock(settings.DATA_DIR / "up.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise UsageError(f"another `pokersite up` is using {settings.DATA_DIR}") from None
    first_start.prepare(demo)
    if not settings.REDIS_URL:  # then no other worker exists, and whoever held a lease is dead
        for model in (Room, Table, Version, Event, Match):
            leases.free(model.objects.exclude(lease=""))
    host_key = git_server.host_key()
    workers.start_workers(new_app)
    workers.in_background(lambda: workers.beat(app))
    workers.in_background(lambda: asyncio.run(git_server.serve_forever(ssh, host_key)))
    serving.serve(application, web, _announce)


def _announce() -> None:
    if problem := sandbox.problem():
        print(f"Only house bots can play here, because {problem}. Run the site in Docker to take others' bots.")
    print(f"Pokersite is at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)
