"""What a confined process is granted."""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

MEGABYTE = 2**20
BOT_MEMORY = 512 * MEGABYTE
BOT_THREADS = 64

Paths = Sequence[str | Path]


class Policy(NamedTuple):
    readable: Paths  # files, and folders with all that is in them; those that are absent are skipped
    memory: int
    address_space: int
    listable: Paths = ()
    # Only a compiler has these. With a scratch folder it may write there and start other programs.
    scratch: str | None = None
    cpu_seconds: int | None = None


@cache
def system_libraries() -> Paths:
    """What the dynamic linker needs to start any program."""
    if sys.platform != "linux":
        return []
    mapped = (Path(line.split(maxsplit=5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines())
    folders = {path.parent for path in mapped if path.name.startswith(("libc.so", "libc-", "ld-"))}
    return [*folders, "/etc/ld.so.cache"]
