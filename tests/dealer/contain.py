"""Plays one suspect beside honest bots and prints what happened. It is a script so that any user can run it."""

import json
import sys
import tempfile
from pathlib import Path

from dealer import house, local
from dealer.builds import Builds
from dealer.client import Dealer
from dealer.errors import BadBotError
from dealer.orders import Seat, Stint
from dealer.sources import Limits
from holdem.stakes import Stakes

suspect, rival, clock, hands, build_seconds = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder, Dealer() as dealer:
    builds = Builds(Path(folder), Limits(build_seconds=int(build_seconds)))
    try:
        programs = [
            builds.of_source(s, False) for s in (local.read(suspect), local.read(rival), house.source("caller"))
        ]
    except BadBotError as error:
        print(json.dumps({"refused": f"{error}\n{error.details}"}))
        sys.exit()
    seats = [Seat(str(index), program, 20_000, str(index)) for index, program in enumerate(programs)]
    played = dealer.play(Stint(b"k", Stakes("nolimit", 50, 100), seats, 1, int(hands), seconds=99, clock_ms=int(clock)))

first = played.outcomes[0]
report = {
    "refused": first.benched if not first.decisions else "",
    "hands": played.hands,
    "nets": [outcome.tally.counts["net"] for outcome in played.outcomes],
    "faults": [[fault for fault, count in outcome.faults.items() if count] for outcome in played.outcomes],
    "log": "".join(f"{note.text}{note.cause}\n" for note in first.notes),
}
print(json.dumps(report))
