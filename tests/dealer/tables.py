"""Real dealers and real bots for tests."""

import textwrap

from dealer import house
from dealer.builds import Builds
from dealer.client import Dealer
from dealer.orders import Seat, Stint
from dealer.sources import Limits, Source
from holdem import blocks
from holdem.stakes import Stakes
from tests import needs

STAKES = Stakes("nolimit", 50, 100)
TOOLS = {"cpp": "g++", "js": "node"}


def need_language(filename):
    if tool := TOOLS.get(filename.rpartition(".")[2]):
        needs.program(tool)


def source(code, entry="bot.py", **beside):
    need_language(entry)
    files = {entry: code} | {name.replace("_", "."): text for name, text in beside.items()}
    return Source(entry, {name: textwrap.dedent(text).encode() for name, text in files.items()})


def stint(folder, *bots, stacks=None, **settings):
    """A bot is a Source, a house bot's name or Python code. The first has the button in the first hand."""
    sources = [b if isinstance(b, Source) else house.source(b) if b in house.NAMES else source(b) for b in bots]
    seats = [
        Seat(f"bot{index}", Builds(folder, Limits()).of_source(each, trusted=False), stack, str(index))
        for index, (each, stack) in enumerate(zip(sources, stacks or [20_000] * len(bots), strict=True))
    ]
    defaults = {"key": b"test", "stakes": STAKES, "first_hand": 1, "hands": 1, "seconds": 60, "log_bytes": 10**6}
    return Stint(seats=seats, **defaults | settings)


class Match:
    def __init__(self, folder, *bots, **settings):
        with Dealer() as dealer:
            self.played = dealer.play(stint(folder, *bots, **settings))
        self.hands = list(blocks.unpack(self.played.block).replays())
        self.first = self.played.outcomes[0]
        self.faults = {fault: count for fault, count in self.first.faults.items() if count}
        self.log = "".join(note.text for note in self.first.notes)
        self.causes = [note.cause for note in self.first.notes if note.fault]
