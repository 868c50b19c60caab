"""Play a match on this machine. Stacks are reset for each hand, and the button moves."""

import argparse
import contextlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TextIO

from dealer import languages, match
from dealer.match import Part
from dealer.orders import Note
from dealer.scores import Scores
from holdem import blocks
from holdem.phh.write import write
from pokersite.commands import Parser, UsageError, matches, results

LOG_BYTES_A_STINT = 8 * 2**20


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help=matches.BOT_HELP)
    matches.add_match_options(parser, hands=1000)
    add("--duplicate", action="store_true", help="play each deal once in every rotation of the seats")
    add("--out", type=Path, metavar="FILE.phhs", help="write the hands there")
    add("--logs", type=Path, metavar="FOLDER", help="write what each bot prints to FOLDER/NAME.log")


def run(options: argparse.Namespace) -> int:
    if options.out and languages.of(options.out.name):
        raise UsageError(f"--out {options.out} looks like a bot, and was left as it is: name a .phhs file")
    with matches.programs(options.bots, options.trust) as built:
        plan = matches.plan(options, options.bots, built)
        plan.log_bytes = LOG_BYTES_A_STINT if options.logs else 0
        seatings = match.seatings(plan, options.duplicate)
        try:
            _check_folders(options.out, options.logs)
            with matches.playing(seatings, dict(zip(built, options.bots, strict=True))) as played:
                scores = _record(chain(*played), options.out, options.logs)
        except OSError as error:
            raise UsageError(f"{error.filename or 'the output'} cannot be written: {error.strerror}") from None
    print(
        results.as_json(scores, options.duplicate)
        if options.json
        else results.as_table(scores, plan, options.duplicate)
    )
    results.print_faults(scores.values())
    return 0


def _check_folders(out_path: Path | None, log_folder: Path | None) -> None:
    """Now, and not after a long duplicate match."""
    if log_folder:
        log_folder.mkdir(parents=True, exist_ok=True)
    if out_path:
        out_path.parent.stat()


def _record(parts: Iterator[Part], out_path: Path | None, log_folder: Path | None) -> Scores:
    scores, out, logs = Scores(), None, dict[str, TextIO]()
    with contextlib.ExitStack() as files:
        for part in parts:
            names = [seat.name for seat in part.stint.seats]
            if not scores:  # only now that the bots have loaded, so that a typo overwrites nothing
                out = out_path and files.enter_context(out_path.open("w", encoding="utf-8"))
                if log_folder:
                    logs = {
                        n: files.enter_context((log_folder / f"{n}.log").open("w", encoding="utf-8")) for n in names
                    }
            scores.add(part)
            if out:
                replays = blocks.unpack(part.played.block).replays()
                out.writelines(write(each, names, each.record.number, range(len(names))) for each in replays)
            for name, log in logs.items():
                log.writelines(map(_log_lines, part.played.outcomes[names.index(name)].notes))
    return scores


def _log_lines(note: Note) -> str:
    lines = [*note.text.splitlines(), *([f"[{note.fault}] {note.cause}"] if note.fault else [])]
    return "".join(f"hand {note.hand}: {line}\n" for line in lines)
