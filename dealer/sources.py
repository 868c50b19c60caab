"""Which files make a bot, wherever they come from: a folder, an upload or a commit."""

import hashlib
import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from dealer import languages
from dealer.errors import BadBotError

ENTRY_NAMES = [f"bot{suffix}" for suffix in languages.BY_SUFFIX]
ENTRY_NAMES_TEXT = f"{', '.join(ENTRY_NAMES[:-1])} or {ENTRY_NAMES[-1]}"
MAX_PATH_BYTES = 200
_LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "Icon\r"}
_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f"\\\ud800-\udfff]|^\w:')


class Limits(NamedTuple):
    megabytes: int = 100
    files: int = 2000
    build_seconds: int = 60
    build_megabytes: int = 2048


class Item(NamedTuple):
    """A file that has been listed but not yet read, so that too much is refused at no cost."""

    path: str
    size: int
    read: Callable[[], bytes]
    kind: Literal["file", "symbolic link", "submodule"] = "file"


class Source(NamedTuple):
    entry: str
    files: dict[str, bytes]

    def hashes(self) -> dict[str, str]:
        return {path: hashlib.sha256(content).hexdigest() for path, content in self.files.items()}


def digest(entry: str, hashes: dict[str, str]) -> str:
    """Names a bot's code by its content."""
    return hashlib.sha256(repr((entry, sorted(hashes.items()))).encode()).hexdigest()


def is_litter(path: str) -> bool:
    """Hidden files, and what editors and file managers leave behind."""
    return any(part in _LITTER or (part.startswith(".") and part != "..") for part in PurePosixPath(path).parts)


def find_entry(paths: Iterable[str]) -> str | None:
    entries = sorted(path for path in paths if path.lower() in ENTRY_NAMES)
    if len(entries) > 1:
        raise BadBotError(f"there are both {entries[0]} and {entries[1]}: keep one")
    return entries[0] if entries else None


def check_path(path: str) -> None:
    parts = path.split("/")
    if ".." in parts or not parts[0]:
        raise BadBotError(f"the path {path!r} leaves the bot's folder")
    if _UNSAFE.search(path) or {"", "."} & set(parts) or len(path.encode()) > MAX_PATH_BYTES:
        raise BadBotError(f"rename {path[:80]!r}: a path has up to {MAX_PATH_BYTES} bytes, and no quote or backslash")


def gather(items: Iterable[Item], limits: Limits, entry: str | None = None) -> Source:
    """Check the items and then read them. Without `entry`, one of them must be a `bot.*`."""
    kept: dict[str, Item] = {}
    size = 0
    for item in items:
        if item.path != entry and is_litter(item.path):
            continue
        check_path(item.path)
        if item.kind != "file":
            raise BadBotError(f"{item.path} is a {item.kind}: a bot has plain files only")
        kept[item.path] = item
        size += item.size
        if len(kept) > limits.files:
            raise BadBotError(f"a bot may have {limits.files:,} files, and this has more")
        if size > limits.megabytes * 2**20:
            raise BadBotError(f"a bot may have {limits.megabytes} MB, and this has more")
    if clashes := kept.keys() & {str(folder) for path in kept for folder in PurePosixPath(path).parents}:
        raise BadBotError(f"{min(clashes)} is both a file and a folder")
    if not (entry := entry or find_entry(kept)):
        raise BadBotError(f"there is no {ENTRY_NAMES_TEXT}")
    if not (language := languages.of(entry)):
        raise BadBotError(f"{entry} is not a bot: its name must end in {', '.join(languages.BY_SUFFIX)}")
    if missing := language.missing():
        raise BadBotError(missing)
    return Source(entry, {path: item.read() for path, item in kept.items()})
