"""Replay PHH hands strictly through the rules. Exit status 1 if one is illegal or its finishing_stacks differ."""

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path

from holdem.deck import KEY_BYTES
from holdem.phh.fairness import key_hash
from holdem.phh.read import History, MalformedError, read
from holdem.phh.verify import verify
from pokersite.commands import Parser, UsageError
from pokersite.commands.output import one_line, show_progress


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.phhs")
    parser.add_argument("--key", type=_key, metavar="HEX", help="an event's published key: check every deal against it")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each hand")


def _key(text: str) -> bytes:
    if not re.fullmatch(rf"[0-9a-fA-F]{{{2 * KEY_BYTES}}}", text := text.strip()):
        raise ArgumentTypeError(f"a key is {2 * KEY_BYTES} hexadecimal digits")
    return bytes.fromhex(text)


def _histories(path: Path) -> Iterator[History]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from read(file)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: not UTF-8 text, which PHH must be") from None
    except MalformedError as error:
        raise UsageError(f"{path}: {error}") from None
    finally:
        show_progress("")


def run(options: Namespace) -> int:
    hands = failed = 0
    for history in _histories(options.file):
        verdict = verify(history, options.key)
        hands += 1
        failed += not verdict.ok
        if options.json:
            print(one_line(verdict))
        elif not verdict.ok:
            show_progress("")
            where = "" if verdict.action_index is None else f", action {verdict.action_index}"
            print(f"hand {verdict.hand}{where}: {verdict.error}")
        elif not hands % 1000:
            show_progress(f"{hands:,} hands")
    if not options.json:
        print(f"{hands - failed:,} of {hands:,} hands are legal and end as recorded.")
        if options.key:
            print(f"Their deals were checked against the key whose SHA-256 is {key_hash(options.key)}.")
    return 1 if failed else 0
