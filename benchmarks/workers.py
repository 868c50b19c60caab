"""A round robin on one worker and on two, a core each, and what PostgreSQL spends on it."""

import os
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.sites import seed
from harness.cluster import Cluster
from harness.site import until

SECONDS = 20
HANDS = "SELECT coalesce(sum(progress), 0) FROM tournaments_match"


def run(size: float) -> None:
    cores, rates = sorted(os.sched_getaffinity(0)), []
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder), "web beat") as site:
        seed(site, "tables(0); event(players(30))")
        for count, core in enumerate(cores[:2], 1):
            os.sched_setaffinity(0, {core})  # which the worker inherits
            site.spawn(f"worker-{count}")
            os.sched_setaffinity(0, cores)
            until(lambda: site.postgres.query(HANDS)[0][0])
            time.sleep(5)
            hands, spent = site.postgres.query(HANDS)[0][0], _database_seconds(site)
            time.sleep(size * SECONDS)
            hands, spent = site.postgres.query(HANDS)[0][0] - hands, _database_seconds(site) - spent
            rates.append(hands / (size * SECONDS))
            print(f"{count}: {rates[-1]:,.0f} hands/s; PostgreSQL: {10_000 * spent / hands:.2f} CPU s per 10,000")
    print(f"two play {rates[-1] / rates[0]:.2f} times as many as one (target 1.7)")


def _database_seconds(site: Cluster) -> float:
    """The first four times of a process include those of its children that have ended."""
    server = psutil.Process(site.postgres.process.pid)
    return float(sum(sum(process.cpu_times()[:4]) for process in (server, *server.children())))
