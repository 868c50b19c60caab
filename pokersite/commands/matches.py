"""The options that `play` and `compare` share, and the plan that they make."""

import argparse
import contextlib
import hashlib
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from dealer import local, local_match
from dealer.builds import Builds
from dealer.errors import BadBotError
from dealer.local_match import LoadError
from dealer.match import Seatings
from dealer.orders import Program, Seat, Stint
from dealer.sources import Limits
from holdem import deck
from holdem.stakes import LIMIT_NAMES, MAX_CHIPS, MAX_SEATS, MIN_SEATS, Stakes
from pokersite.commands import Parser, UsageError, add_trust_option, whole_number
from pokersite.commands.output import bad_bot, show_progress

BOT_HELP = "a .py, .cpp or .js file, a folder with a bot.*, or house:NAME"


def add_match_options(parser: Parser, hands: int) -> None:
    add = parser.add_argument
    add("--hands", type=whole_number(1, 10**12), default=hands, help=f"default: {hands}")
    add("--limit", choices=LIMIT_NAMES, type=str.lower, default="nolimit", help="default: nolimit")
    add("--blinds", type=_chip_list("/", 0), default=[50, 100], metavar="SMALL/BIG", help="default: 50/100")
    add("--ante", type=whole_number(0, MAX_CHIPS), default=0, help="default: 0")
    add("--stack", type=_chip_list(",", 1), default=[20000], help="default: 20000; or one per seat: 500,900,2000")
    add("--clock", type=whole_number(1, 3_600_000), default=1000, metavar="MS", help="for a decision; default: 1000")
    add("--seed", metavar="TEXT", help="the same seed deals the same cards")
    add("--json", action="store_true", help="print the results as JSON")
    add_trust_option(parser)


def _chip_list(separator: str, least: int) -> Callable[[str], list[int]]:
    return lambda text: [whole_number(least, MAX_CHIPS)(part) for part in text.split(separator)]


@contextlib.contextmanager
def programs(arguments: list[str], trust: bool) -> Iterator[list[Program]]:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # by way of removing the folder
    with tempfile.TemporaryDirectory(prefix="pokersite-") as folder:
        builds, built = Builds(Path(folder), Limits()), []
        for argument in arguments:
            try:
                trusted = trust or argument.startswith(local.HOUSE_PREFIX)
                built.append(builds.of_source(local.read(argument, arguments), trusted))
            except BadBotError as error:
                raise bad_bot(argument, error) from None
        yield built


def plan(options: argparse.Namespace, arguments: list[str], built: list[Program]) -> Stint:
    key = os.urandom(deck.KEY_BYTES) if options.seed is None else hashlib.sha256(os.fsencode(options.seed)).digest()
    details = zip(_unique_names(arguments), built, _stacks(options, len(arguments)), strict=True)
    seats = [Seat(name, program, stack, str(index)) for index, (name, program, stack) in enumerate(details)]
    return Stint(key, _stakes(options), seats, first_hand=1, hands=options.hands, clock_ms=options.clock, log_bytes=0)


@contextlib.contextmanager
def playing(seatings: list[Stint], arguments: dict[Program, str]) -> Iterator[Seatings]:
    """With progress on the terminal. `arguments` are how the user named each program."""
    total, done = sum(seating.hands for seating in seatings), list[int]()

    def count(hands: int) -> None:
        done.append(hands)
        show_progress(f"{sum(done):,} of {total:,} hands")

    try:
        yield local_match.play(seatings, count)
    except LoadError as error:
        raise bad_bot(arguments[error.program], error) from None
    finally:
        show_progress("")


def _stakes(options: argparse.Namespace) -> Stakes:
    if len(options.blinds) != 2:
        raise UsageError("--blinds takes the small and the big blind, as in 50/100")
    small, big = options.blinds
    try:
        return Stakes.of_blinds(options.limit, small, big, options.ante)
    except ValueError as error:
        raise UsageError(f"--blinds: {error}") from None


def _stacks(options: argparse.Namespace, seats: int) -> list[int]:
    stacks = list(options.stack)
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise UsageError(f"a match needs {MIN_SEATS} to {MAX_SEATS} bots, not {seats} (try house:caller)")
    if len(stacks) not in (1, seats):
        raise UsageError(f"--stack gives {len(stacks)} stacks for {seats} bots")
    return stacks * (seats // len(stacks))


def _unique_names(bots: list[str]) -> list[str]:
    names: list[str] = []
    for wanted in map(local.name_of, bots):
        choices = (wanted, *(f"{wanted}-{copy}" for copy in range(2, len(bots) + 1)))
        names.append(next(name for name in choices if name not in names))
    return names
