"""What Linux lets us know and do about processes. Elsewhere the clock is wall time, and that is all."""

import contextlib
import ctypes
import errno
import io
import os
import socket
import sys
import time
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

LINUX = sys.platform == "linux"
CORES = len(os.sched_getaffinity(0)) if LINUX else os.cpu_count() or 1
_PR_SET_PDEATHSIG = 1


class Usage(NamedTuple):
    cpu: float = 0.0  # seconds, of all threads
    waited: float = 0.0  # seconds that the main thread queued for a core, counted when it gets one
    runnable: bool = False
    threads: int = 1
    memory: int = 0  # resident bytes


def usage(pid: int) -> Usage:
    if not LINUX:
        return Usage()
    fields = _read(f"/proc/{pid}/stat").rpartition(b")")[2].split()
    waited = 0.0
    with contextlib.suppress(FileNotFoundError):  # a kernel may be built without it
        waited = int(_read(f"/proc/{pid}/schedstat").split()[1]) / 1e9
    cpu = time.clock_gettime(~pid << 3 | 2)  # the id that clock_getcpuclockid(3) gives
    return Usage(cpu, waited, fields[0] in b"RD", int(fields[17]), int(fields[21]) * os.sysconf("SC_PAGE_SIZE"))


def _read(path: str) -> bytes:
    with io.FileIO(path) as file:  # a third of the cost of pathlib, and this runs beside the table
        return file.read(4096)


def die_with_parent(parent: int, by: int) -> None:
    if LINUX:
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, by, 0, 0, 0)
        if os.getppid() != parent:  # it died before we asked
            os._exit(1)


class Core:
    """Keeps a dealer and its bots on one core during a stint, which halves the cost of a decision.

    Each dealer claims the core with the fewest claims, so tables spread over the cores. A claim is a name
    in the abstract socket namespace: only one process can hold it, and it goes when that process does.
    """

    def __init__(self) -> None:
        self._allowed = os.sched_getaffinity(0) if LINUX else set()
        self._claim: socket.socket | None = None

    def gather(self, pids: Iterable[int]) -> None:
        if not LINUX:
            return
        core = {self._claim_a_core()}
        os.sched_setaffinity(0, core)
        for pid in pids:
            with contextlib.suppress(ProcessLookupError, FileNotFoundError):
                if os.sched_getaffinity(pid) != core:
                    for thread in Path(f"/proc/{pid}/task").iterdir():
                        os.sched_setaffinity(int(thread.name), core)

    def release(self) -> None:
        if self._claim:
            self._claim.close()
            os.sched_setaffinity(0, self._allowed)

    def _claim_a_core(self) -> int:
        self._claim, here = socket.socket(socket.AF_UNIX), ctypes.CDLL(None).sched_getcpu()
        for claims in count():
            for core in sorted(self._allowed, key=lambda core: core != here):
                try:
                    self._claim.bind(f"\0pokersite core {core} claim {claims}")
                except OSError as error:
                    if error.errno != errno.EADDRINUSE:
                        raise
                else:
                    return core
        raise AssertionError
