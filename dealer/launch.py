"""Starting a dealer process. This imports little, so that a command can start one before its own imports."""

import os
import subprocess
import sys
from pathlib import Path

# All that a dealer is told of our environment, which may hold secrets.
INHERITED = ("PATH", "SYSTEMROOT", "POKERSITE_BOT_PACKAGES")

_spares: list[subprocess.Popen[bytes]] = []


def ahead() -> None:
    """Start the process that `take` gives next."""
    _spares.append(_start())


def take() -> subprocess.Popen[bytes]:
    try:
        return _spares.pop()
    except IndexError:
        return _start()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "dealer", str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parent.parent,
        env={name: os.environ[name] for name in INHERITED if name in os.environ},
        start_new_session=True,  # Ctrl-C is ours to handle
    )
