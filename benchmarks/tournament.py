"""A 100-entrant freezeout, and a 100-entrant round robin of 1,000-hand legs, on the running site."""

import os
import time

from benchmarks import yardstick
from benchmarks.sites import seed, site_on
from harness.site import Site

ENTRANTS = 100
GAMBLER = "import random\ndef bet(s): return random.choice([-1] * 9 + [s.to_call] * 6 + [s.min_raise or s.to_call] * 2)"
CALLER = "def bet(state):\n    return state.to_call  # INDEX\n"


def run(size: float) -> None:
    entrants = int(size * ENTRANTS)
    with site_on("SQLite") as site:
        seed(site, "tables(0)")
        rules = "format='freezeout', pace=None, stack=5000, blinds='25/50, 50/100, 75/150, 100/200/25'"
        seconds, hands = _hold(site, f"event(players({entrants}, {GAMBLER!r}, 'gambler'), {rules})")
        print(f"a freezeout of {entrants}: {hands:,} hands in {seconds:.0f} s", flush=True)
        before = yardstick.measure()
        seconds, hands = _hold(site, f"event(players({entrants}, {CALLER!r}))")
        cores = len(os.sched_getaffinity(0))
        print(f"a round robin of {entrants}: {hands:,} hands in {seconds / 60:.1f} min on {cores} cores")
        yardstick.report("for each core", hands / seconds / cores, (before + yardstick.measure()) / 2, 0.060)
        print(
            site.shell(
                "print(Fault.objects.count(), 'faults;', Match.objects.filter(attempt__gt=1).count(), 'replayed')"
            )
        )
        last = site.shell("print(Match.objects.latest('finished').games[0])")
        for path in (
            "/tournaments/2/",
            "/tournaments/2/cross-table/",
            "/hands/",
            f"/hands/{last}/2000/",
            "/hands/?user=user7",
        ):
            response = site.get(path)
            print(f"{path}: status {response.status_code} in {response.elapsed.total_seconds() * 1000:.0f} ms")
        started = time.monotonic()
        print(f"{site.run('audit').stdout.strip()} ({time.monotonic() - started:.1f} s)")


def _hold(site: Site, event: str) -> tuple[float, int]:
    """From its start to its last hand."""
    pk = seed(site, f"print({event})")
    while site.get(f"/tournaments/{pk}/").text.count("Finished") == 0:
        time.sleep(10)
    seconds, hands = site.shell(f"""
event = Event.objects.get(pk={pk})
last = Block.objects.filter(game__in=event.games.all()).latest("stored").stored
print((last - event.started).total_seconds(), sum(event.games.values_list("hands", flat=True)))""").split()
    return float(seconds), int(hands)
