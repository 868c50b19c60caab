"""Replay PHH hands strictly through the rules. Exit status 1 if one is illegal or its finishing_stacks differ."""

from argparse import Namespace
from pathlib import Path

from holdem.phh.read import MalformedError, read
from holdem.phh.verify import verify
from pokersite.commands import Parser, UsageError, one_line, show_progress


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.phhs")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each hand")


def run(options: Namespace) -> int:
    show_progress(f"Reading {options.file}")
    try:
        histories = read(options.file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UsageError(f"{options.file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{options.file}: not UTF-8 text, which PHH must be") from None
    except MalformedError as error:
        raise UsageError(f"{options.file}: {error}") from None
    finally:
        show_progress("")

    failed = 0
    for verdict in map(verify, histories):
        failed += not verdict.ok
        if options.json:
            print(one_line(verdict))
        elif not verdict.ok:
            where = "" if verdict.action_index is None else f", action {verdict.action_index}"
            print(f"hand {verdict.hand}{where}: {verdict.error}")
    if not options.json:
        print(f"{len(histories) - failed:,} of {len(histories):,} hands are legal and end as recorded.")
    return 1 if failed else 0
