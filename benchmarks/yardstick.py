"""How fast this machine is at a table's plumbing, so that a speed can be stated as a ratio.

One process writes a game state as JSON to two Python children in turn, on one core, and each parses it
and answers. The figure is round trips a second.
"""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

ECHO = "import json, os, sys\nfor request in sys.stdin.buffer: json.loads(request), os.write(1, b'0\\n')"
NAMES = ["north", "south"]
STATE = {"index_to_action": 1, "index_of_small_blind": 1, "players": NAMES, "player_cards": ["qh", "9c"]}
STATE |= {"held_money": [19900, 19900], "bet_money": [0, 0], "community_cards": ["5s", "jd", "3c"]}
STATE |= {"pots": [{"value": 200, "players": NAMES}], "small_blind": 50, "big_blind": 100}
TRIPS, ROUNDS = 5000, 5


@contextlib.contextmanager
def one_core() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def measure() -> float:
    with one_core(), contextlib.ExitStack() as stack:
        command, pipe = [sys.executable, "-I", "-c", ECHO], subprocess.PIPE
        children = [stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe)) for _ in NAMES]
        pipes = [(child.stdin.fileno(), child.stdout.fileno()) for child in children if child.stdin and child.stdout]
        rates = []
        for _ in range(ROUNDS + 1):
            started = time.perf_counter()
            for requests, answers in pipes * (TRIPS // 2):
                os.write(requests, json.dumps(STATE).encode() + b"\n")
                os.read(answers, 64)
            rates.append(TRIPS / (time.perf_counter() - started))
    return statistics.median(rates[1:])


def report(work: str, rate: float, yardstick: float, target: float | None = None) -> None:
    verdict = "" if target is None else f"   target {target:.3f}: {'met' if rate / yardstick >= target else 'MISSED'}"
    print(f"{work:44}{rate:9,.0f} hands/s ÷ yardstick {yardstick:7,.0f} = {rate / yardstick:.3f}{verdict}", flush=True)
