"""Starting a dealer process and giving it orders."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Self, TypeVar

from msgspec import json

from dealer.errors import BadBotError, HostError
from dealer.orders import Compile, Compiled, Failed, Order, Played, Report, Stint

# All that a dealer is told of our environment, which may hold secrets.
INHERITED = ("PATH", "SYSTEMROOT", "POKERSITE_BOT_PACKAGES")

_decode = json.Decoder(Report).decode
_R = TypeVar("_R", Played, Compiled)


class Dealer:
    """The process dies with the thread that made this object, and its bots die with it."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", "dealer", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parent.parent,
            env={name: os.environ[name] for name in INHERITED if name in os.environ},
            start_new_session=True,  # Ctrl-C is ours to handle
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type:
            self.kill()
        with contextlib.suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def kill(self) -> None:
        """Safe from any thread: an order in progress fails with a `HostError`."""
        self._process.terminate()

    def play(self, stint: Stint) -> Played:
        return self._order(stint, Played)

    def compile(self, order: Compile) -> None:
        report = self._order(order, Compiled)
        if report.cause:
            raise BadBotError(report.cause, report.details)

    def _order(self, order: Order, expected: type[_R]) -> _R:
        orders, reports = self._process.stdin, self._process.stdout
        assert orders
        assert reports
        with contextlib.suppress(BrokenPipeError):
            orders.write(json.encode(order) + b"\n")
            orders.flush()
        line = reports.readline()
        if not line.endswith(b"\n"):
            raise HostError(f"the dealer stopped with status {self._process.wait()}")
        report = _decode(line)
        if isinstance(report, Failed):
            raise HostError(report.cause)
        assert isinstance(report, expected)
        return report
