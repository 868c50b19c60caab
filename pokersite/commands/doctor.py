"""Try the sandbox, each language and each configured service. Exit status 1 if the site could not take Python bots."""

import shutil
import smtplib
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.mail import get_connection
from django.db import connection
from redis import RedisError

from dealer import house, sandbox
from dealer.builds import Builds
from dealer.client import Dealer
from dealer.errors import BadBotError, HostError
from dealer.languages import LANGUAGES
from dealer.orders import Outcome, Seat, Stint
from dealer.sources import Limits, Source
from dealer.starters import STARTERS
from holdem.stakes import Stakes
from pokersite import boot
from pokersite.commands import UsageError

FAILURES = (UsageError, HostError, BadBotError, OSError, RedisError, smtplib.SMTPException)
PROBE = """
import socket
for attempt in (lambda: open({secret!r}), lambda: open({secret!r}, "w"), socket.socket):
    try:
        print("a bot could use", attempt())
    except PermissionError:
        pass
def bet(state):
    return -1
"""


def run(options: Namespace) -> int:
    boot.set_up_django()
    passed = [_try("Sandbox", _sandbox, "Use Linux 5.13 or later, or Docker. Until then only house bots play.")]
    for key, language in LANGUAGES.items():
        works = _try(
            language.name, partial(_language, key), f"Install {language.tool}, or fix it. Other languages work."
        )
        passed.append(works or (key != "python" and bool(language.missing())))
    passed.append(_try("git", _git, "Install git. Until then bots can only be uploaded."))
    passed.append(_try("Database", _database, "Check DATABASE_URL, and that the server runs."))
    passed.append(_try("Disk", _disk, "Make room, or set POKERSITE_DATA to a folder elsewhere."))
    if settings.REDIS_URL:
        passed.append(_try("Redis", _redis, "Check REDIS_URL, and that the server runs."))
    passed.append(_try("Mail", _mail, "Check EMAIL_URL."))
    return 0 if all(passed) else 1


def _try(name: str, check: Callable[[], str], fix: str) -> bool:
    try:
        print(f"ok      {name:12}{check()}")
    except FAILURES as error:
        print(f"FAILED  {name:12}{str(error).rstrip('.')}. {fix}")
        return False
    return True


def _play(source: Source, trusted: bool) -> Outcome:
    with tempfile.TemporaryDirectory() as folder, Dealer() as dealer:
        programs = [
            Builds(Path(folder), Limits()).of_source(each, trusted) for each in (source, house.source("caller"))
        ]
        seats = [Seat(str(index), program, 100, str(index)) for index, program in enumerate(programs)]
        outcome = dealer.play(Stint(b"doctor", Stakes("nolimit", 1, 2), seats, first_hand=1, hands=4)).outcomes[0]
    if cause := next((note.cause for note in outcome.notes if note.fault), ""):
        raise HostError(f"a bot that should work does not: {cause}")
    return outcome


def _sandbox() -> str:
    with tempfile.NamedTemporaryFile() as secret:
        outcome = _play(Source("bot.py", {"bot.py": PROBE.format(secret=secret.name).encode()}), trusted=False)
    if outcome.notes:
        raise HostError(outcome.notes[0].text.splitlines()[0])
    return "a bot can neither read nor write a file of ours, nor open a socket"


def _language(key: str) -> str:
    _play(STARTERS[key].source(), trusted=True)
    return f"{LANGUAGES[key].version}{' (without the sandbox)' if sandbox.problem() else ''}"


def _git() -> str:
    if not (path := shutil.which("git")):
        raise HostError("it is not installed")
    return path


def _database() -> str:
    return f"{connection.display_name}{'' if boot.is_migrated() else ', which `pokersite up` will migrate'}"


def _disk() -> str:
    free = shutil.disk_usage(settings.DATA_DIR).free >> 20
    if free < settings.MIN_FREE_MEGABYTES:
        raise HostError(f"{free:,} MB are free in {settings.DATA_DIR}, so tables are paused")
    return f"{free:,} MB free in {settings.DATA_DIR}"


def _redis() -> str:
    cache.get("doctor")
    return "it answers"


def _mail() -> str:
    if not settings.HAS_MAIL_SERVER:
        return "goes to the console; EMAIL_URL names a server"
    with get_connection(timeout=10):
        return f"{settings.EMAIL_HOST} answers"
