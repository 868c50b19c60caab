"""Tell a bot on this machine what a bot on the site was told, and show where its answers differ."""

import contextlib
import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import DecodeError, json

from dealer import answers, local
from dealer.builds import Builds
from dealer.errors import BadBotError
from dealer.log import printable
from dealer.process import BrokenError, Process
from dealer.recordings import Decision, Header
from dealer.sources import Limits, Source
from dealer.watchdog import Watchdog
from pokerbot import GameState, loading
from pokerbot.listener import Listener
from pokersite.commands import Parser, UsageError, add_trust_option, whole_number
from pokersite.commands.output import bad_bot

MOST_SHOWN = 50

Ask = Callable[[Decision], bytes]


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="from a hand's or a fault's page")
    parser.add_argument("bot", metavar="BOT")
    parser.add_argument("--clock", type=whole_number(1, 3_600_000), default=1000, metavar="MS", help="default: 1000")
    parser.add_argument(
        "--debug", action="store_true", help="run a Python bot in this process, with no sandbox or clock"
    )
    add_trust_option(parser)


def run(options: Namespace) -> int:
    header, decisions = _read(options.file)
    if not header.from_the_start:
        print(
            "Warning: the bot had played earlier hands than these. Its memory and random numbers may differ.",
            file=sys.stderr,
        )
    differences = 0
    try:
        with (_in_this_process if options.debug else _in_the_sandbox)(options, local.read(options.bot), header) as ask:
            for decision in decisions:
                state, question = decision.state, json.decode(json.encode(decision), type=Decision)  # a copy, to spoil
                move, fault, remark = answers.rule(ask(question), state)
                differs, asked_for = (move, fault) != (decision.move, decision.fault), state.hand_number == header.hand
                differences += differs
                if (differs and differences <= MOST_SHOWN) or (asked_for and (differs or fault)):
                    now = _describe(state, move, fault) + (f": {remark}" if fault else "")
                    print(f"{_situation(state)}: was {_describe(state, decision.move, decision.fault)}, now {now}")
    except BadBotError as error:
        raise bad_bot(options.bot, error) from None
    except BrokenError as error:
        print(f"{_situation(state)}: {error.fault}, which ends the replay: {error}")
        return 1
    print(f"{differences:,} of {len(decisions):,} answers differ.")
    if differences > MOST_SHOWN:
        print(f"The first {MOST_SHOWN} are listed, and those in hand {header.hand}.")
    return 1 if differences else 0


def _read(path: Path) -> tuple[Header, list[Decision]]:
    try:
        first, *rest = list(filter(str.strip, path.read_text(encoding="utf-8-sig").split("\n"))) or [""]
        return json.decode(first, type=Header), [json.decode(line, type=Decision) for line in rest]
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not a replay file from a hand's page: {error}") from None


def _situation(state: GameState) -> str:
    board = f" on {' '.join(state.community_cards)}" if state.community_cards else ""
    return f"hand {state.hand_number}, {' '.join(state.player_cards)}{board}, {state.to_call:,} to call"


def _describe(state: GameState, move: int, fault: str | None) -> str:
    action = (
        "fold" if move < 0 else "check" if not move else "call" if move == state.to_call else f"raise, adding {move:,}"
    )
    return f"{action} ({fault})" if fault else action


@contextlib.contextmanager
def _in_the_sandbox(options: Namespace, source: Source, header: Header) -> Iterator[Ask]:
    with tempfile.TemporaryDirectory(prefix="pokersite-") as folder:
        program, watchdog = Builds(Path(folder), Limits()).of_source(source, options.trust), Watchdog()
        with contextlib.closing(Process(program)) as process, watchdog.on_duty(options.clock / 1000):
            watchdog.add(process)

            def ask(decision: Decision) -> bytes:
                try:
                    return process.ask(decision.events if listens else (), decision.state)
                finally:
                    printed = printable(process.take_output())
                    if decision.state.hand_number == header.hand:
                        print(printed, end="")

            try:
                listens = process.load(header.name, bytes.fromhex(header.seed))
            except BrokenError as error:
                raise BadBotError(f"does not load: {error}", process.take_output()) from None
            else:
                yield ask
            finally:
                watchdog.remove(process)


@contextlib.contextmanager
def _in_this_process(options: Namespace, source: Source, header: Header) -> Iterator[Ask]:
    """Exceptions are left to rise, for a debugger to catch."""
    if not source.entry.endswith(".py") or options.bot.startswith(local.HOUSE_PREFIX):
        raise UsageError("--debug is for Python bots in your own files")
    path = Path(options.bot).resolve()
    os.chdir(path if path.is_dir() else path.parent)
    decide, listener = loading.load(source.entry, header.name, int(header.seed, 16)), Listener(header.name)

    def ask(decision: Decision) -> bytes:
        # The site played on past an earlier error, and the hand that was asked for lies beyond it.
        known = decision.fault == "error" and decision.state.hand_number != header.hand
        with contextlib.suppress(Exception) if known else contextlib.nullcontext():
            return loading.spell(listener.take(decision.events, decision.state, decide)).encode()
        return b"error"

    yield ask
