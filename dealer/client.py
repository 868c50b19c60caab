"""Giving a dealer process its orders."""

import contextlib
from collections.abc import Callable
from typing import Self

from msgspec import json

from dealer import launch
from dealer.errors import BadBotError, HostError, NoSandboxError
from dealer.orders import Answer, Compile, Compiled, Failed, Order, Played, Report, Stint, Turn

_decode = json.Decoder(Report).decode


class Dealer:
    """The process dies with the thread that made this object, and its bots die with it."""

    def __init__(self) -> None:
        self._process = launch.take()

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

    def play(self, stint: Stint, on_turn: Callable[[Turn], Answer | None] = lambda _: None) -> Played:
        """`on_turn` hears of every turn at a table with a person, and answers for the person."""
        self._send(stint)
        while isinstance(report := self._receive(), Turn):
            if answer := on_turn(report):
                self._send(answer)
        assert isinstance(report, Played)
        return report

    def compile(self, order: Compile) -> None:
        self._send(order)
        report = self._receive()
        assert isinstance(report, Compiled)
        if report.cause:
            raise BadBotError(report.cause, report.details)

    def _send(self, message: Order | Answer) -> None:
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(json.encode(message) + b"\n")
            self._process.stdin.flush()

    def _receive(self) -> Report:
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line.endswith(b"\n"):
            raise HostError(f"the dealer stopped with status {self._process.wait()}")
        report: Report = _decode(line)
        if isinstance(report, Failed):
            raise (NoSandboxError if report.for_want_of_a_sandbox else HostError)(report.cause)
        return report
