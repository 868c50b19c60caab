"""One command over SSH: a push or a fetch, and nothing else."""

import asyncio
import contextlib
import re
import textwrap
from collections.abc import Awaitable, Callable
from typing import Any, ParamSpec, TypeVar

from asyncssh import Error as SshError
from asyncssh import SSHServerProcess
from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone

from accounts import keys, throttle
from accounts.errors import RefusedError
from accounts.models import User
from dealer.log import printable
from submissions.git import intake, repositories
from submissions.models import Repository, Version

TRANSFER_SECONDS = 30 * 60
VERDICT_POLL_SECONDS = 0.05
COMMAND = re.compile(
    r"git[ -](upload-pack|receive-pack) (['\"]?)(?:~?/)?([A-Za-z0-9][\w-]{0,29})(?:\.git)?/?\2", re.ASCII
)

_P = ParamSpec("_P")
_R = TypeVar("_R")


def in_thread(function: Callable[_P, _R]) -> Callable[_P, Awaitable[_R]]:
    """On any thread, so that one large push does not hold up the rest."""
    return database_sync_to_async(function, thread_sensitive=False)


async def serve(process: SSHServerProcess[bytes]) -> None:
    status = 1
    with contextlib.suppress(SshError, ConnectionError):  # the client has gone
        try:
            user = await in_thread(_identify)(process.get_extra_info("fingerprint"))
            if not (command := COMMAND.fullmatch(process.command or "")):
                raise RefusedError(f"Hello, {user}. Your key works. This server has only git: {repositories.url(user)}")
            repository = await in_thread(repositories.open_for)(user, command[3])
            if command[1] == "receive-pack":
                status = await _push(process, repository, user)
            else:
                status = await _run_git(process, "upload-pack", "--strict", str(repositories.folder(repository)))
        except RefusedError as refusal:
            _say(process, str(refusal))
    process.exit(status)


def _identify(fingerprint: str) -> User:
    """Asked for each command, because a connection can outlive its key."""
    if not (key := keys.usable(fingerprint)):
        raise RefusedError("This key is no longer accepted.")
    throttle.count("git commands", key.user)
    key.last_used = timezone.now()
    key.save(update_fields=["last_used"])
    return key.user


def _say(process: SSHServerProcess[bytes], text: str) -> None:
    process.stderr.write(printable(text).encode(errors="replace") + b"\n")


async def _push(process: SSHServerProcess[bytes], repository: Repository, user: User) -> int:
    limit = settings.REPOSITORY_MEGABYTES
    advice = f"A repository may hold {limit:,} MB. Its owner can empty it at {settings.SITE_URL}/dashboard/"
    if (room := limit * 2**20 - await in_thread(repositories.measure)(repository)) <= 0:
        raise RefusedError(f"The repository is full. {advice}")
    # Packs are kept as they come, so that what arrives is what it takes on disk.
    options = [
        f"receive.maxInputSize={room}",
        "receive.unpackLimit=1",
        "receive.shallowUpdate=true",
        "gc.autoDetach=false",
        "core.bigFileThreshold=8m",
    ]
    intake.pushing.append(repository.pk)
    try:
        before = await in_thread(repositories.refs)(repository)
        flags = [part for option in options for part in ("-c", option)]
        status = await _run_git(process, *flags, "receive-pack", str(repositories.folder(repository)), too_big=advice)
        taken = await in_thread(intake.after_push)(repository, before, user)
    finally:
        intake.pushing.remove(repository.pk)
    for remark in taken.remarks:
        _say(process, remark)
    for version in taken.versions:
        await _report(process, version)
    return status


async def _report(process: SSHServerProcess[bytes], version: Version) -> None:
    title = f"{version.player.name} v{version.number}"
    if version.status == Version.Status.CHECKING:
        _say(process, f"{title}: building and playing against house bots…")
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(settings.BOT_LIMITS.build_seconds + 30):
            while version.status == Version.Status.CHECKING:
                await asyncio.sleep(VERDICT_POLL_SECONDS)
                await in_thread(version.refresh_from_db)(fields=["status", "verdict", "details"])
    _say(process, f"{title}: {version.get_status_display().upper()}. {version.verdict}".rstrip())
    if version.details:
        _say(process, textwrap.indent(version.details.rstrip(), "    "))
    _say(process, f"    {settings.SITE_URL}{version.get_absolute_url()}")


async def _run_git(process: SSHServerProcess[bytes], *arguments: str, too_big: str = "") -> int:
    protocol = process.env.get("GIT_PROTOCOL", "")
    environment = repositories.ENVIRONMENT | (
        {"GIT_PROTOCOL": protocol} if re.fullmatch(r"version=\d", protocol) else {}
    )
    pipe = asyncio.subprocess.PIPE
    git = await asyncio.create_subprocess_exec("git", *arguments, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    feeding = asyncio.create_task(_feed(process, git))
    try:
        async with asyncio.timeout(TRANSFER_SECONDS):
            tails = await asyncio.gather(_copy(git.stdout, process.stdout), _copy(git.stderr, process.stderr))
            status = await git.wait()
    except TimeoutError:
        raise RefusedError(f"A transfer may take {TRANSFER_SECONDS // 60} minutes.") from None
    finally:
        feeding.cancel()
        with contextlib.suppress(ProcessLookupError):
            git.terminate()
    if b"exceeds maximum allowed size" in b"".join(tails):
        _say(process, f"The push is too large. {too_big}")
    return status


async def _feed(process: SSHServerProcess[bytes], git: asyncio.subprocess.Process) -> None:
    assert git.stdin
    with contextlib.suppress(SshError, ConnectionError), contextlib.closing(git.stdin):
        await _copy(process.stdin, git.stdin)


async def _copy(source: Any, target: Any) -> bytes:
    """Copy a stream to its end, and return the last of it."""
    tail = b""
    while chunk := await source.read(2**17):
        target.write(chunk)
        await target.drain()
        tail = (tail + chunk)[-1000:]
    return tail
