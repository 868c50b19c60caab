"""The author's commands at their usual size and ten times it: seconds, and the largest process in megabytes."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.sites import seed, site_on
from dealer.starters import STARTERS
from harness.site import POKERSITE, Site, until

MIXED = "house:random house:tight house:maniac house:caller house:random"
# HANDS stands for the size.
WORK = [
    *((f"play, the {key} starter", f"play {key} house:random --hands HANDS", 1000) for key in STARTERS),
    *(
        (f"play, 6 seats, {limit}", f"play python {MIXED} --limit {limit} --hands HANDS", 1000)
        for limit in ("nolimit", "potlimit", "limit")
    ),
    ("play, 10 seats", f"play {MIXED} {MIXED} --hands HANDS", 1000),
    ("play --duplicate", "play house:tight house:random --duplicate --hands HANDS", 10_000),
    ("play --out, 5 seats", f"play {MIXED} --out HANDS.phhs --hands HANDS", 5000),
    ("verify", "verify HANDS.phhs", 5000),
    ("compare", "compare house:tight house:random --against house:maniac house:caller --hands HANDS", 6000),
    ("replay", "replay HANDS.jsonl house:random", 100),
]
# A process of its own, because a child's peak memory starts at its parent's.
STOPWATCH = """
import resource, subprocess, sys, time
started, status = time.perf_counter(), subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
RECORDINGS = """
from histories import hands, reproduction
for number in (100, 1000):
    hand = hands.find(Table.objects.get(name="Table 0").pk, number)
    open(f"{FOLDER}/{number}.jsonl", "wb").write(reproduction.recording(hand, 0, None))
"""


def run(size: float) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for key, starter in STARTERS.items():
            measure(f"new {key} --language {starter.language.key}{' --events' * starter.events}".split(), folder)
        _record(folder)
        for work, command, usual in WORK:
            sizes = [int(usual * times * (1 if "replay" in command else size)) for times in (1, 10)]
            cells = (measure(command.replace("HANDS", str(hands)).split(), folder) for hands in sizes)
            print(
                f"{work:32}" + "".join(f"{n:10,}:{s:6.2f} s{mb:5} MB" for n, (s, mb) in zip(sizes, cells, strict=True)),
                flush=True,
            )
        print(f"compare, with its defaults: {measure(['compare', 'python', 'house:tight'], folder)[0]:.0f} s")
        first = statistics.median(
            measure(["play", "python", "house:caller", "--hands", "1"], folder)[0] for _ in range(9)
        )
        print(f"play, from its start to the end of one hand: {first:.2f} s (target 0.3)")
        for which in ("first", "second"):
            started = time.perf_counter()
            with Site(folder):
                print(f"up, until it answers, the {which} time: {time.perf_counter() - started:.1f} s")


def _record(folder: Path) -> None:
    with site_on("SQLite") as site:
        seed(site, "tables(1, seats=2, pace=None, house_minimum=0, buy_in=20_000); players(2)")
        until(lambda: any(hand["number"] > 1000 for hand in site.get("/api/hands").json()["items"]))
        site.stop()
        site.shell(f"FOLDER = {str(folder)!r}{RECORDINGS}")


def measure(arguments: list[str], folder: Path, environment: dict[str, str] | None = None) -> tuple[float, int]:
    command = [sys.executable, "-c", STOPWATCH, *POKERSITE, *arguments]
    status, seconds, kilobytes = subprocess.check_output(command, cwd=folder, env=environment).split()
    assert int(status) == (arguments[0] == "replay"), arguments  # its answers are meant to differ
    return float(seconds), int(kilobytes) >> 10
