"""The dealer's end of the pipe to whoever started it."""

import sys
from typing import Any

from msgspec import json

from dealer.orders import Report


def receive(kind: Any) -> Any:
    """The next message. The dealer ends with its input."""
    return json.decode(sys.stdin.buffer.readline() or sys.exit(), type=kind)


def send(report: Report) -> None:
    sys.stdout.buffer.write(json.encode(report) + b"\n")
    sys.stdout.buffer.flush()
