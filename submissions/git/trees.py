"""The bots in a commit: a `bot.*` at the root is one Player, and each `bots/NAME/bot.*` is another."""

import hashlib
import re
import subprocess
from collections import defaultdict
from functools import partial
from typing import IO, Literal, NamedTuple

from django.conf import settings

from dealer import sources
from dealer.errors import BadBotError
from dealer.sources import Item, Source
from submissions.git import repositories
from submissions.models import Repository

ROOT = ""
LISTING_BYTES_A_FILE = 300
KINDS: dict[str, Literal["symbolic link", "submodule"]] = {"120000": "symbolic link", "160000": "submodule"}


class Entry(NamedTuple):
    path: str
    mode: str
    object_id: str
    size: int


def bots(repository: Repository, commit: str) -> dict[str, list[Entry]]:
    """Each bot's files by the name of its folder, with `ROOT` for the one at the root."""
    entries = _list(repository, commit)
    homes = (re.fullmatch(r"bots/([^/]+)/([^/]+)", entry.path) for entry in entries)
    named = {home[1] for home in homes if home and home[2].lower() in sources.ENTRY_NAMES}
    found: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        top, name, rest = (*entry.path.split("/", 2), "", "")[:3]
        if top == "bots" and name in named:
            found[name].append(entry._replace(path=rest))
        else:
            found[ROOT].append(entry)
    if not any(entry.path.lower() in sources.ENTRY_NAMES for entry in found[ROOT]):
        del found[ROOT]
    return found


def fingerprint(entries: list[Entry]) -> str:
    """Changes when a bot's files do, and is known without reading them."""
    return hashlib.sha256(ascii(entries).encode()).hexdigest()


def read(repository: Repository, entries: list[Entry]) -> Source:
    with _git(repository, "cat-file", "--batch") as objects:
        assert objects.stdin
        assert objects.stdout
        fetch = partial(_fetch, objects.stdin, objects.stdout)
        items = (Item(e.path, e.size, partial(fetch, e), KINDS.get(e.mode, "file")) for e in entries)
        return sources.gather(items, settings.BOT_LIMITS)


def _fetch(requests: IO[bytes], replies: IO[bytes], entry: Entry) -> bytes:
    requests.write(f"{entry.object_id}\n".encode())
    requests.flush()
    replies.readline()
    return replies.read(entry.size + 1)[:-1]


def _git(repository: Repository, *arguments: str) -> subprocess.Popen[bytes]:
    command = ["git", f"--git-dir={repositories.folder(repository)}", *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=repositories.ENVIRONMENT)


def _list(repository: Repository, commit: str) -> list[Entry]:
    # Read with a bound, because a few trees that nest each other can list billions of files.
    most = LISTING_BYTES_A_FILE * settings.BOT_LIMITS.files * settings.MAX_PLAYERS
    with _git(repository, "ls-tree", "-r", "-t", "-l", "-z", commit) as listing:
        assert listing.stdout
        text = listing.stdout.read(most)
        listing.kill()
    if len(text) == most:
        raise BadBotError(f"the commit has too many files: a bot may have {settings.BOT_LIMITS.files:,}")
    entries = []
    for line in filter(None, text.decode(errors="surrogateescape").split("\0")):
        details, _, path = line.partition("\t")
        mode, kind, object_id, size = details.split()
        if kind != "tree" and not sources.is_litter(path):
            entries.append(Entry(path, mode, object_id, int(size) if size.isdigit() else 0))
    return entries
