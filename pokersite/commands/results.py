"""A match's results on the terminal."""

import sys
import textwrap
from collections.abc import Iterable, Sequence

from dealer.log import printable
from dealer.orders import Stint
from dealer.scores import Score, Scores
from holdem.winrate import WinRate
from pokersite.commands.output import one_line


def rate_as_json(rate: WinRate) -> dict[str, object]:
    return {"bb_per_100": round(rate.bb_per_100, 4), "ci95": rate.interval and [round(end, 4) for end in rate.interval]}


def rate_as_text(rate: WinRate) -> tuple[str, str]:
    return f"{rate.bb_per_100:+z,.1f}", "{:+z,.1f} to {:+z,.1f}".format(*rate.interval) if rate.interval else "-"


def as_json(scores: Scores, adjusted: bool) -> str:
    players = [
        {"name": score.name, "net": score.net, **rate_as_json(score.rate()), "faults": score.faults}
        | ({"adjusted": rate_as_json(score.rate(adjusted))} if adjusted else {})
        for score in scores.values()
    ]
    counts = {"hands": scores.hands, "decisions": sum(score.decisions for score in scores.values())}
    return one_line(counts | {"seconds": round(scores.seconds, 6), "sandboxed": scores.sandboxed, "players": players})


def columns(rows: Sequence[Sequence[str]]) -> str:
    """The first and last are text, and those between are numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "   ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), last]) for first, *rest, last in rows
    )


def as_table(scores: Scores, plan: Stint, adjusted: bool) -> str:
    rates = ("bb/100", "95% interval", *(("All-in adjusted", "95% interval") if adjusted else ()))
    rows = [("Player", "Net chips", *rates, "Faults")]
    for score in sorted(scores.values(), key=lambda score: -score.net):
        figures = (*rate_as_text(score.rate()), *(rate_as_text(score.rate(adjusted)) if adjusted else ()))
        faults = ", ".join(f"{count:,} {fault}" for fault, count in score.faults.items() if count)
        rows.append((score.name, f"{score.net:+,}", *figures, faults or "none"))
    speed = f"{scores.hands / scores.seconds:,.0f} a second{' on each core' if adjusted else ''}"
    sandbox = "sandboxed" if scores.sandboxed else "NOT sandboxed"
    return f"{plan.stakes}: {scores.hands:,} hands ({speed}, {sandbox})\n\n{columns(rows)}"


def print_faults(scores: Iterable[Score]) -> None:
    """One example of each kind of fault, with what the bot printed: its traceback, if it threw."""
    for score in scores:
        for fault, note in score.examples.items():
            print(f"\n{score.name}: {fault} in hand {note.hand}: {note.cause}", file=sys.stderr)
            if note.text:
                print(textwrap.indent(printable(note.text).rstrip(), "    "), file=sys.stderr)
        if score.benched:
            print(f"\n{score.name} was benched, and checked or folded from then on: {score.benched}", file=sys.stderr)
