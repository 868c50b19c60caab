"""Replay PHH hands strictly through the rules. Exit status 1 if one is illegal or its finishing_stacks differ."""

import re
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from holdem.deck import KEY_BYTES
from holdem.phh.fairness import key_hash
from holdem.phh.read import MalformedError, read
from holdem.phh.verify import verify
from pokersite.commands import Parser, UsageError, one_line, show_progress


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.phhs")
    parser.add_argument("--key", type=_key, metavar="HEX", help="an event's published key: check every deal against it")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each hand")


def _key(text: str) -> bytes:
    if not re.fullmatch(rf"[0-9a-fA-F]{{{2 * KEY_BYTES}}}", text := text.strip()):
        raise ArgumentTypeError(f"a key is {2 * KEY_BYTES} hexadecimal digits")
    return bytes.fromhex(text)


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
    for verdict in (verify(history, options.key) for history in histories):
        failed += not verdict.ok
        if options.json:
            print(one_line(verdict))
        elif not verdict.ok:
            where = "" if verdict.action_index is None else f", action {verdict.action_index}"
            print(f"hand {verdict.hand}{where}: {verdict.error}")
    if not options.json:
        print(f"{len(histories) - failed:,} of {len(histories):,} hands are legal and end as recorded.")
        if options.key:
            print(f"Their deals were checked against the key whose SHA-256 is {key_hash(options.key)}.")
    return 1 if failed else 0
