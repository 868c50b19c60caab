"""Play a match on this machine. Stacks are reset for each hand, and the button moves."""

import argparse
import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from dealer import local
from dealer.builds import Builds
from dealer.client import Dealer
from dealer.errors import BadBotError
from dealer.match import LoadError, Match
from dealer.orders import Note, Seat, Stint
from dealer.sources import Limits
from holdem import blocks, deck
from holdem.phh.write import write
from holdem.stakes import LIMIT_NAMES, MAX_CHIPS, MAX_SEATS, MIN_SEATS, Stakes
from pokersite.commands import Parser, UsageError, add_trust_option, results, show_progress, whole_number

LOG_BYTES_A_STINT = 8 * 2**20


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help="a .py, .cpp or .js file, a folder with a bot.*, or house:NAME")
    add("--hands", type=whole_number(1, 10**12), default=1000, help="default: 1000")
    add("--limit", choices=LIMIT_NAMES, type=str.lower, default="nolimit", help="default: nolimit")
    add("--blinds", type=_chip_list("/", 0), default=[50, 100], metavar="SMALL/BIG", help="default: 50/100")
    add("--ante", type=whole_number(0, MAX_CHIPS), default=0, help="default: 0")
    add("--stack", type=_chip_list(",", 1), default=[20000], help="default: 20000; or one per seat: 500,900,2000")
    add("--clock", type=whole_number(1, 3_600_000), default=1000, metavar="MS", help="for a decision; default: 1000")
    add("--seed", metavar="TEXT", help="the same seed deals the same cards")
    add("--duplicate", action="store_true", help="play each deal once in every rotation of the seats")
    add("--out", type=Path, metavar="FILE.phhs", help="write the hands there")
    add("--logs", type=Path, metavar="FOLDER", help="write what each bot prints to FOLDER/NAME.log")
    add("--json", action="store_true", help="print the results as JSON")
    add_trust_option(parser)


def _chip_list(separator: str, least: int) -> Callable[[str], list[int]]:
    return lambda text: [whole_number(least, MAX_CHIPS)(part) for part in text.split(separator)]


def run(options: argparse.Namespace) -> int:
    stakes, stacks = _stakes(options), _stacks(options)
    arguments = dict(zip(_unique_names(options.bots), options.bots, strict=True))
    key = os.urandom(deck.KEY_BYTES) if options.seed is None else hashlib.sha256(os.fsencode(options.seed)).digest()
    with tempfile.TemporaryDirectory(prefix="pokersite-") as folder, Dealer() as dealer:
        seats = _seats(arguments, stacks, Builds(Path(folder), Limits()), options.trust)
        plan = Stint(key, stakes, seats, first_hand=1, hands=options.hands, clock_ms=options.clock)
        plan.log_bytes = LOG_BYTES_A_STINT if options.logs else 0
        match = Match(plan, options.duplicate)
        try:
            _play(match, dealer, options)
        except LoadError as error:
            raise UsageError(f"{arguments[error.name]}: {error}") from None
        finally:
            show_progress("")
    print(results.as_json(match) if options.json else results.as_table(match, stakes))
    results.print_faults(match)
    return 0


def _stakes(options: argparse.Namespace) -> Stakes:
    if len(options.blinds) != 2:
        raise UsageError("--blinds takes the small and the big blind, as in 50/100")
    small, big = options.blinds
    try:
        return Stakes(options.limit, small, big, options.ante, small_bet=big, big_bet=2 * big)
    except ValueError as error:
        raise UsageError(f"--blinds: {error}") from None


def _stacks(options: argparse.Namespace) -> list[int]:
    seats, stacks = len(options.bots), list(options.stack)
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


def _seats(arguments: dict[str, str], stacks: list[int], builds: Builds, trust: bool) -> list[Seat]:
    seats = []
    for index, (name, argument) in enumerate(arguments.items()):
        try:
            source = local.read(argument, arguments.values())
            program = builds.of_source(source, trusted=trust or argument.startswith(local.HOUSE_PREFIX))
        except BadBotError as error:
            raise UsageError(f"{argument}: {error}") from None
        seats.append(Seat(name, program, stacks[index], identity=str(index)))
    return seats


def _play(match: Match, dealer: Dealer, options: argparse.Namespace) -> None:
    try:
        with contextlib.ExitStack() as files:
            out: TextIO | None = None
            logs: dict[str, TextIO] = {}
            for stint, (names, played) in enumerate(match.play(dealer)):
                if not stint:  # only now that the bots have loaded, so that a typo overwrites nothing
                    out = options.out and files.enter_context(options.out.open("w", encoding="utf-8"))
                    if options.logs:
                        options.logs.mkdir(parents=True, exist_ok=True)
                        paths = {name: options.logs / f"{name}.log" for name in names}
                        logs = {name: files.enter_context(paths[name].open("w", encoding="utf-8")) for name in names}
                if out:
                    numbered = enumerate(blocks.unpack(played.block).replays(), match.hands - played.hands + 1)
                    out.writelines(write(replay, names, section, range(len(names))) for section, replay in numbered)
                for name, log in logs.items():
                    log.writelines(map(_log_lines, played.outcomes[names.index(name)].notes))
                show_progress(f"{match.hands:,} of {match.total_hands:,} hands")
    except OSError as error:
        raise UsageError(f"{error.filename or 'the output'} cannot be written: {error.strerror}") from None


def _log_lines(note: Note) -> str:
    lines = [*note.text.splitlines(), *([f"[{note.fault}] {note.cause}"] if note.fault else [])]
    return "".join(f"hand {note.hand}: {line}\n" for line in lines)
