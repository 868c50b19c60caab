"""One module a command, with `run(options)`, which returns the exit status, and perhaps `add_arguments(parser)`."""

import argparse
import sys
from collections.abc import Callable
from typing import NoReturn

from msgspec import json

from dealer.errors import BadBotError
from dealer.log import printable


class UsageError(Exception):
    """Bad input. Its message is the one line that the user sees."""


def bad_bot(argument: str, error: BadBotError) -> UsageError:
    """A person at a terminal also gets the traceback or the compiler's errors, above that line."""
    if error.details and sys.stderr.isatty():
        print(f"\r\x1b[K{printable(error.details).rstrip()}\n", file=sys.stderr)
    return UsageError(f"{argument}: {error}")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def add_trust_option(parser: Parser) -> None:
    parser.add_argument("--trust", action="store_true", help="where there is no sandbox, run these files without one")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least:,} to {most:,}")

    return parse


def show_progress(text: str) -> None:
    """Rewrite the terminal's last line. Empty text clears it."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


def one_line(value: object) -> str:
    return json.format(json.encode(value), indent=0).decode()
