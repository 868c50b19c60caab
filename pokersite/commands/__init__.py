"""One module a command, with `run(options)`, which returns the exit status, and perhaps `add_arguments(parser)`."""

import argparse
from collections.abc import Callable
from typing import NoReturn


class UsageError(Exception):
    """Bad input. Its message is the one line that the user sees."""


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
