"""A match's results on the terminal."""

import sys
import textwrap

from msgspec import json

from dealer.log import printable
from dealer.match import Match, Result
from holdem.stakes import Stakes


def as_json(match: Match) -> str:
    players = [
        {
            "name": result.name,
            "net": result.net,
            "bb_per_100": round(result.rate.bb_per_100, 4),
            "ci95": (interval := result.rate.interval) and [round(end, 4) for end in interval],
            "faults": result.faults,
        }
        for result in match.results.values()
    ]
    summary = {
        "hands": match.hands,
        "decisions": sum(result.decisions for result in match.results.values()),
        "seconds": round(match.seconds, 6),
        "sandboxed": match.sandboxed,
        "players": players,
    }
    return json.format(json.encode(summary), indent=0).decode()


def as_table(match: Match, stakes: Stakes) -> str:
    ranked = sorted(match.results.values(), key=lambda result: -result.net)
    rows = [("Player", "Net chips", "bb/100", "95% interval", "Faults"), *map(_row, ranked)]
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    lines = [
        "   ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:]), faults])
        for name, *numbers, faults in rows
    ]
    speed = f"{match.hands / match.seconds:,.0f} a second, {'sandboxed' if match.sandboxed else 'NOT sandboxed'}"
    return "\n".join([f"{stakes}: {match.hands:,} hands in {match.seconds:.2f} s ({speed})", "", *lines])


def _row(result: Result) -> tuple[str, ...]:
    interval = "{:+,.1f} to {:+,.1f}".format(*result.rate.interval) if result.rate.interval else "-"
    faults = ", ".join(f"{count:,} {fault}" for fault, count in result.faults.items() if count)
    return result.name, f"{result.net:+,}", f"{result.rate.bb_per_100:+,.1f}", interval, faults or "none"


def print_faults(match: Match) -> None:
    """One example of each kind of fault, with what the bot printed: its traceback, if it threw."""
    for result in match.results.values():
        for fault, note in result.examples.items():
            print(f"\n{result.name}: {fault} in hand {note.hand}: {note.cause}", file=sys.stderr)
            if note.text:
                print(textwrap.indent(printable(note.text).rstrip(), "    "), file=sys.stderr)
        if result.benched:
            print(f"\n{result.name} was benched, and checked or folded from then on: {result.benched}", file=sys.stderr)
