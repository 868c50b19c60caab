"""What the author's commands print besides their results."""

import sys

from msgspec import json

from dealer.errors import BadBotError
from dealer.log import printable
from pokersite.commands import UsageError


def bad_bot(argument: str, error: BadBotError) -> UsageError:
    """A person at a terminal also gets the traceback or the compiler's errors, above that line."""
    if error.details and sys.stderr.isatty():
        print(f"\r\x1b[K{printable(error.details).rstrip()}\n", file=sys.stderr)
    return UsageError(f"{argument}: {error}")


def show_progress(text: str) -> None:
    """Rewrite the terminal's last line. Empty text clears it."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


def one_line(value: object) -> str:
    return json.format(json.encode(value), indent=0).decode()
