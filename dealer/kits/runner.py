"""The bot's end of the line protocol, for Python. It runs inside the sandbox.

Arguments: the bot's entry file, then `name=path` for each package that may be imported.
"""
# Importing pathlib would add a fifth to a bot's start-up.
# ruff: noqa: PTH109

import faulthandler
import io
import os
import signal
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from typing import Any

ENTRY = sys.argv[1]
PACKAGES = dict(argument.split("=", 1) for argument in sys.argv[2:])


class PackageFinder:
    """Finds the allowed packages, whose parent folders the sandbox does not let us list."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        return spec_from_file_location(name, PACKAGES[name]) if name in PACKAGES else None


sys.meta_path.append(PackageFinder)

from msgspec import DecodeError, msgpack  # noqa: E402

from pokerbot import GameState, events  # noqa: E402
from pokerbot.listener import Event, Listener  # noqa: E402
from pokerbot.loading import HUGE, load, spell  # noqa: E402

SHORT, LONG = 448, 65536  # bytes to read at once. Python has a quicker allocator for the first.


class Output(io.TextIOWrapper):
    """Knows when it holds a partial line, since flushing at every turn would cost a twentieth of the speed."""

    __slots__ = ("has_partial_line",)

    def write(self, text: str) -> int:
        written = super().write(text)
        self.has_partial_line = not text.endswith("\n")
        return written


def report(error: BaseException) -> str:
    """Print the traceback without the kit's own frames, and make the answer that names its cause."""
    import traceback

    if isinstance(error, ModuleNotFoundError):
        allowed = ", ".join(sorted(PACKAGES.keys() - {"holdem"}))
        error.msg += f" (a bot may import its own files, the standard library and {allowed})"
    if isinstance(error, FileNotFoundError):
        error.strerror = "No such file of the bot's (a lone file comes with its imports; a bot.py with its folder)"
    details = traceback.TracebackException.from_exception(error)
    own = [frame for frame in details.stack if frame.filename.startswith(os.getcwd())]
    del details.stack[: details.stack.index(own[0]) if own else None]
    print(*details.format(), sep="", end="", file=sys.__stderr__)
    where = f" ({os.path.relpath(own[-1].filename)}, line {own[-1].lineno})" if own else ""
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    return f"error {' '.join(cause[:300].split())}{where}".encode(errors="replace").decode()


def read_on(requests: int, data: bytes, decode: Callable[[bytes], Any]) -> Any:
    """The request that starts with `data`. One is sent only when the last is answered, so none can follow it."""
    while more := os.read(requests, LONG):
        try:
            return decode(data := data + more)
        except DecodeError:
            pass
    sys.exit()


def main() -> None:
    # The protocol gets its own descriptors, so that input() and a closed stdout cannot touch it.
    requests, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    output = sys.stdout = Output(sys.stdout.buffer, "utf-8", "replace", line_buffering=True)
    output.has_partial_line = False
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, all_threads=False, chain=True)  # says where a slow bot was
    os.environ.clear()
    del sys.argv[0], sys.argv[1:]

    _, token, hello = read_on(requests, b"", msgpack.decode)
    try:
        decide = load(ENTRY, hello["name"], int(hello["seed"], 16))
    except Exception as error:
        os.write(answers, f"{token} 0 {report(error)}\n".encode())
        return
    listener = Listener(hello["name"]) if events.handlers or events.instances else None
    os.write(answers, f"{token} 0 {'listening' if listener else 'ready'}\n".encode())

    decode = msgpack.Decoder(tuple[int, list[Event], GameState | None]).decode
    number = token.encode() + b" %d %d\n"
    size = LONG if listener else SHORT
    while data := os.read(requests, size):
        try:
            ticket, news, state = decode(data)
        except DecodeError:
            ticket, news, state = read_on(requests, data, decode)
        try:
            answer = listener.take(news, state, decide) if listener else decide(state)  # type: ignore[arg-type]
            if type(answer) is int and -HUGE < answer < HUGE:
                line = number % (ticket, answer)
            else:
                line = f"{token} {ticket} {spell(answer)}\n".encode()
        except Exception as error:
            line = f"{token} {ticket} {report(error)}\n".encode()
        if output.has_partial_line and not output.closed:
            output.write("\n")
        os.write(answers, line)


if __name__ == "__main__":
    main()
