"""Loading a bot and reading its answers. Bots do not use this module."""
# Importing pathlib would add a fifth to a bot's start-up.
# ruff: noqa: PTH100, PTH109

import math
import os
import random
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any, cast

from pokerbot import events
from pokerbot.events import PokerPlayer
from pokerbot.state import GameState

HUGE = 10**9  # more than any stack
CO_VARARGS = 4
Decide = Callable[[GameState], Any]


class NumpySeeder:
    """Seeds numpy when a bot imports it, which spares other bots its start-up time."""

    def __init__(self, seed: int) -> None:
        self.source = random.Random(f"numpy {seed}")

    def find_spec(self, name: str, *_: object) -> None:
        # The last part of numpy.random to load, which makes the global generator.
        if name == "numpy.random.mtrand":
            vars(sys.modules["numpy.random.bit_generator"])["randbits"] = self.source.getrandbits


def load(entry: str, name: str, seed: int) -> Decide:
    """Import the bot whose entry file is in the current folder."""
    PokerPlayer.player = name
    random.seed(seed)
    sys.meta_path.insert(0, NumpySeeder(seed))
    for module in [module for module in sys.modules if module.partition(".")[0] == "holdem"]:
        del sys.modules[module]  # the kit has what it needs, and the bot may have a holdem.py of its own
    sys.path.insert(0, os.getcwd())
    loader = SourceFileLoader("bot", os.path.abspath(entry))
    spec = spec_from_file_location("bot", loader.path, loader=loader)
    assert spec
    bot = sys.modules["bot"] = module_from_spec(spec)
    loader.exec_module(bot)
    if not events.instances:
        kinds = [kind for kind in vars(bot).values() if isinstance(kind, type) and issubclass(kind, PokerPlayer)]
        if leaves := [kind for kind in kinds if kind is not PokerPlayer and not kind.__subclasses__()]:
            leaves[-1]()
    return _decider(bot, entry)


def _decider(bot: ModuleType, entry: str) -> Decide:
    """The bot's `bet`, in either of its forms, as a function of the state alone."""
    bet = getattr(bot, "bet", None) or next((each.bet for each in events.instances if hasattr(each, "bet")), None)
    if not callable(bet):
        if "table:youOwe" not in events.handlers:
            raise TypeError(f"{entry} has neither a function bet(state) nor a handler for table:youOwe")
        return lambda state: None
    # Read from the code object, because `inspect` takes too long to import.
    inner = getattr(bet, "__wrapped__", bet)
    code = getattr(inner, "__code__", None)
    if code and "memory" in code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]:
        by_keyword = bet
        bet = lambda state, *memory: by_keyword(state, **({"memory": memory[0]} if memory else {}))  # noqa: E731
    elif not code or (code.co_argcount - hasattr(bet, "__self__") < 2 and not code.co_flags & CO_VARARGS):
        return cast(Decide, bet)
    needs_memory = code.co_argcount - hasattr(bet, "__self__") - len(inner.__defaults__ or ()) > 1
    remembered: tuple[Any, ...] = (None,) if needs_memory else ()

    def decide(state: GameState) -> Any:
        nonlocal remembered
        answer = bet(state, *remembered)
        if isinstance(answer, (tuple, list)) and len(answer) == 2:
            answer, remembered = answer[0], (answer[1],)
        return answer

    return decide


def spell(answer: Any) -> str:
    """Any answer, as the line protocol has it."""
    if not isinstance(answer, bool):
        try:
            return str(math.floor(max(min(answer, HUGE), -HUGE)))
        except (TypeError, ValueError, ArithmeticError):
            pass
    return f"illegal answered {' '.join(ascii(answer)[:60].split())}, which is not a number"
