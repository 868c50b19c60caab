"""From an uploaded file, or a zip of files, to a bot's source."""

import lzma
import stat
import struct
import zipfile
import zlib
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from django.conf import settings

from dealer import languages, sources
from dealer.errors import BadBotError
from dealer.sources import Item, Source

DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, OSError, ValueError, RuntimeError)
INDEX_BYTES_A_FILE = 2000  # generous, to leave room for litter such as a .git folder


def read_upload(name: str, size: int, file: IO[bytes]) -> Source:
    if not name.lower().endswith(".zip"):
        return sources.gather([Item(name, size, file.read)], settings.BOT_LIMITS, entry=name)
    try:
        _check_index_size(file)
        with zipfile.ZipFile(file) as archive:
            return _read_zip(archive)
    except DAMAGE as error:
        raise BadBotError(f"{name} cannot be read as a zip file: {str(error)[:100]}") from None


def _check_index_size(file: IO[bytes]) -> None:
    """zipfile builds an object for every entry on opening, so a list of millions is refused before that."""
    end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > INDEX_BYTES_A_FILE * settings.BOT_LIMITS.files:  # type: ignore[attr-defined]
        raise BadBotError(f"a bot may have {settings.BOT_LIMITS.files:,} files, and this has more")


def _read_zip(archive: zipfile.ZipFile) -> Source:
    # Some Windows programs write backslashes.
    named = {info.filename.replace("\\", "/").removeprefix("./"): info for info in archive.infolist()}
    members = {path: info for path, info in named.items() if path[-1:] not in "/" and not sources.is_litter(path)}
    for path, info in members.items():
        sources.check_path(path)
        if info.flag_bits & 1:
            raise BadBotError("the zip has a password: make one without")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a bound
            raise BadBotError(f"{path} is not packed with Deflate, the usual method: zip it again")
    while len(tops := {path.partition("/")[0] for path in members}) == 1 and not tops & members.keys():
        members = {path.partition("/")[2]: info for path, info in members.items()}  # unwrap it from its folder
    entries = [path for path in members if PurePosixPath(path).name.lower() in sources.ENTRY_NAMES]
    if len(entries) == 1 and (home := entries[0].rpartition("/")[0]):  # the bot is that folder
        members = {path[len(home) + 1 :]: info for path, info in members.items() if path.startswith(f"{home}/")}
    items = [
        Item(path, info.file_size, partial(_read, archive, info), "symbolic link" if _is_link(info) else "file")
        for path, info in members.items()
    ]
    programs = [path for path in members if languages.of(path) and len(PurePosixPath(path).parts) == 1]
    return sources.gather(items, settings.BOT_LIMITS, entry=programs[0] if len(programs) == 1 else None)


def _is_link(info: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size)  # no more than it admitted to
