"""The lobby with 100 and 1,000 Players, and what 5 and 50 paced tables of six cost in embedded mode."""

import time

import psutil

from benchmarks.site import MIXER
from benchmarks.sites import seed, site_on
from harness.site import Site, until

SECONDS = 30
# With the site stopped, so that nobody else seats them.
LOBBY = """
import time
from jobs import leases
from tables import credits, tasks
def tick():
    started = time.perf_counter()
    leases.free(Room.objects.all()), leases.work_on(Room.objects.all(), 1, tasks.manage_room)
    return time.perf_counter() - started
first, later = tick(), sorted(tick() for _ in range(5))[2]
print(f"seats {Seat.objects.count()} in {first:.2f} s; a later tick takes {1000 * later:.0f} ms")
"""


def run(size: float) -> None:
    for players in (int(size * 100), int(size * 1000)):
        with site_on("SQLite") as site:
            site.stop()
            seed(site, f"tables({players // 10}); players({players})")
            print(f"the lobby with {players:,} Players {site.shell(LOBBY)}", flush=True)
    for tables in (max(1, int(size * 5)), int(size * 50)):
        with site_on("SQLite") as site:
            seed(site, f"tables({tables}, seats=6); players({6 * tables}, {MIXER!r})")
            _measure(site, tables)


def _measure(site: Site, tables: int) -> None:
    until(lambda: len(site.children()) >= 7 * tables, seconds=300)
    time.sleep(10)
    server = psutil.Process(site.process.pid)
    everything = [server, *site.children()]
    hands, spent, started = _hands(site), [_cpu([server]), _cpu(everything)], time.monotonic()
    time.sleep(SECONDS)
    shares = [
        (_cpu(each) - before) / (time.monotonic() - started)
        for each, before in zip([[server], everything], spent, strict=True)
    ]
    pace = 60 * (_hands(site) - hands) / (time.monotonic() - started) / tables
    memory = [sum(process.memory_full_info().pss for process in each) >> 20 for each in ([server], everything)]
    print(f"{tables} tables at {pace:.0f} hands a minute: {shares[1]:.0%} of a core and {memory[1]:,} MB,", end=" ")
    print(f"of which the server has {shares[0]:.0%} and {memory[0]:,} MB", flush=True)


def _hands(site: Site) -> int:
    return int(site.shell("print(sum(Game.objects.values_list('hands', flat=True)))"))


def _cpu(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)
