"""The bot's end of the line protocol, for Python. It runs inside the sandbox.

Arguments: the bot's entry file, then `name=path` for each package that may be imported.
"""
# ruff: noqa: PTH  (importing pathlib would add a fifth to a bot's start-up)

import faulthandler
import io
import math
import os
import random
import signal
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any, cast

ENTRY = sys.argv[1]
PACKAGES = dict(argument.split("=", 1) for argument in sys.argv[2:])


class PackageFinder:
    """Finds the allowed packages, whose parent folders the sandbox does not let us list."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        return spec_from_file_location(name, PACKAGES[name]) if name in PACKAGES else None


sys.meta_path.append(PackageFinder)

from msgspec import json  # noqa: E402

from pokerbot import GameState, PokerPlayer, events  # noqa: E402
from pokerbot.listener import Event, Listener  # noqa: E402

HUGE = 10**9  # more than any stack
NEWLINE = ord("\n")
Decide = Callable[[GameState], Any]


class Output(io.TextIOWrapper):
    """Knows when it holds a partial line, since flushing at every turn would cost a twentieth of the speed."""

    has_partial_line = False

    def write(self, text: str) -> int:
        written = super().write(text)
        self.has_partial_line = not text.endswith("\n")
        return written


class NumpySeeder:
    """Seeds numpy when a bot imports it, which spares other bots its start-up time."""

    def __init__(self, seed: int) -> None:
        self.source = random.Random(f"numpy {seed}")

    def find_spec(self, name: str, *_: object) -> None:
        # The last part of numpy.random to load, which makes the global generator.
        if name == "numpy.random.mtrand":
            vars(sys.modules["numpy.random.bit_generator"])["randbits"] = self.source.getrandbits


def report(error: BaseException) -> str:
    """Print the traceback without the kit's own frames, and make the answer that names its cause."""
    import traceback

    if isinstance(error, ModuleNotFoundError):
        allowed = ", ".join(sorted(PACKAGES.keys() - {"holdem"}))
        error.msg += f" (a bot may import its own files, the standard library and {allowed})"
    details = traceback.TracebackException.from_exception(error)
    own = [frame for frame in details.stack if frame.filename.startswith(os.getcwd())]
    del details.stack[: details.stack.index(own[0]) if own else None]
    print(*details.format(), sep="", end="", file=sys.__stderr__)
    where = f" ({os.path.relpath(own[-1].filename)}, line {own[-1].lineno})" if own else ""
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    return f"error {' '.join(cause[:300].split())}{where}".encode(errors="replace").decode()


def load() -> ModuleType:
    for name in [name for name in sys.modules if name.partition(".")[0] == "holdem"]:
        del sys.modules[name]  # the kit has what it needs, and the bot may have a holdem.py of its own
    sys.path.insert(0, os.getcwd())
    loader = SourceFileLoader("bot", os.path.abspath(ENTRY))
    spec = spec_from_file_location("bot", loader.path, loader=loader)
    assert spec
    bot = sys.modules["bot"] = module_from_spec(spec)
    loader.exec_module(bot)
    if not events.instances:
        kinds = [kind for kind in vars(bot).values() if isinstance(kind, type) and issubclass(kind, PokerPlayer)]
        if leaves := [kind for kind in kinds if kind is not PokerPlayer and not kind.__subclasses__()]:
            leaves[-1]()
    return bot


def decider(bot: ModuleType) -> Decide:
    """The bot's `bet`, in either of its forms, as a function of the state alone."""
    bet = getattr(bot, "bet", None) or next((each.bet for each in events.instances if hasattr(each, "bet")), None)
    if not callable(bet):
        if "table:youOwe" not in events.handlers:
            raise TypeError(f"{ENTRY} has neither a function bet(state) nor a handler for table:youOwe")
        return lambda state: None
    # Read from the code object, because `inspect` takes too long to import.
    code = getattr(getattr(bet, "__wrapped__", bet), "__code__", None)
    if not code or code.co_argcount - hasattr(bet, "__self__") < 2:
        return cast(Decide, bet)
    remembered: tuple[Any, ...] = () if getattr(bet, "__defaults__", None) else (None,)

    def decide(state: GameState) -> Any:
        nonlocal remembered
        answer = bet(state, *remembered)
        if isinstance(answer, (tuple, list)) and len(answer) == 2:
            answer, remembered = answer[0], (answer[1],)
        return answer

    return decide


def spell(answer: Any) -> str:
    """An answer that is not a plain int."""
    if not isinstance(answer, bool):
        try:
            return str(math.floor(max(min(answer, HUGE), -HUGE)))
        except (TypeError, ValueError, ArithmeticError):
            pass
    return f"illegal answered {' '.join(ascii(answer)[:60].split())}, which is not a number"


def main() -> None:
    # The protocol gets its own descriptors, so that input() and a closed stdout cannot touch it.
    requests, answers = os.dup(0), os.dup(1)
    rest_of_line = open(requests, "rb").readline  # noqa: SIM115  (slower than a bare read, which mostly gets it all)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    output = sys.stdout = Output(sys.stdout.buffer, "utf-8", "replace", line_buffering=True)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, all_threads=False, chain=True)  # says where a slow bot was
    os.environ.clear()
    del sys.argv[0], sys.argv[1:]

    _, token, hello = json.decode(rest_of_line())
    seed = int(hello["seed"], 16)
    random.seed(seed)
    sys.meta_path.insert(0, NumpySeeder(seed))
    try:
        decide = decider(load())
    except Exception as error:
        os.write(answers, f"{token} 0 {report(error)}\n".encode())
        return
    listener = Listener(hello["name"]) if events.handlers or events.instances else None
    os.write(answers, f"{token} 0 {'listening' if listener else 'ready'}\n".encode())

    decode = json.Decoder(tuple[int, list[Event], GameState | None]).decode
    while line := os.read(requests, 448):
        if line[-1] != NEWLINE:
            line += rest_of_line()
        ticket, news, state = decode(line)
        try:
            answer = listener.take(news, state, decide) if listener else decide(state)
            if type(answer) is not int or not -HUGE < answer < HUGE:
                answer = spell(answer)
        except Exception as error:
            answer = report(error)
        if output.has_partial_line and not output.closed:
            output.write("\n")
        os.write(answers, f"{token} {ticket} {answer}\n".encode())


if __name__ == "__main__":
    main()
