"""The running site: a table flat out against `play`, bytes stored for a hand, and the time from push to verdict."""

import statistics
import time

from benchmarks import play, yardstick
from benchmarks.sites import databases, seed, site_on
from dealer.starters import STARTERS
from harness.author import Author
from harness.site import Site

SECONDS = 8
SPEED = """
*_, last = blocks = list(Block.objects.order_by("pk").defer("data")[2:])
print((last.last_hand - blocks[0].last_hand) / (last.stored - blocks[0].stored).total_seconds())
"""
# With their indexes, and without logs and summaries.
BYTES = """
from django.db import connection
from jobs.database import snapshot
tables = "'histories_block', 'histories_sitting'"
sql = {
    "sqlite": f"SELECT sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name IN ({tables})",
    "postgresql": f"SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relname IN ({tables})",
}
with snapshot(), connection.cursor() as cursor:
    hands = sum(Game.objects.values_list("hands", flat=True))
    cursor.execute(sql[connection.vendor])
    print(cursor.fetchone()[0], hands)
"""
MIXER = "import random\ndef bet(s): return random.choice([-1, -1, s.to_call, s.to_call, s.min_raise or s.to_call])"


def run(size: float) -> None:
    for database in databases():
        with yardstick.one_core(), site_on(database) as site:
            seed(site, "tables(1, seats=2, pace=None, house_minimum=0, buy_in=20_000); players(2)")
            time.sleep(size * SECONDS + 4)
            site.stop()
            rate, local = float(site.shell(SPEED)), play.hands_a_second("bet.py", 2, int(size * 16_000))
            yardstick.report(f"a table on {database}, {rate / local:.0%} of play", rate, yardstick.measure())
        for work, seats, pace, target in (
            ("2 seats", 2, None, 100),
            ("6 seats", 6, None, 250),
            ("6 seats, paced", 6, 60, 600),
        ):
            with site_on(database) as site:
                print(
                    f"{database}, {work}: {_bytes_a_hand(site, seats, pace, size):.0f} bytes a hand (target {target})"
                )
    with site_on("SQLite") as site:
        author = Author(site, site.folder)
        for key, target in (("python", 3), ("js", 3), ("cpp", 8)):
            if not STARTERS[key].language.missing():
                print(f"push to verdict, {key}: {_push_seconds(author, key):.1f} s (target {target} s)", flush=True)


def _bytes_a_hand(site: Site, seats: int, pace: int | None, size: float) -> float:
    """After a start, because tables and indexes begin with pages that are mostly empty."""
    count = 20 if pace else 1  # many paced tables, to have hands enough
    seed(site, f"tables({count}, seats={seats}, pace={pace}, house_minimum=0); players({seats * count}, {MIXER!r})")
    readings = []
    for seconds in (20, 100) if pace else (3, SECONDS):
        time.sleep(size * seconds)
        readings.append(map(int, site.shell(BYTES).split()))
    stored, hands = (after - before for before, after in zip(*readings, strict=True))
    return float(stored / hands)


def _push_seconds(author: Author, key: str) -> float:
    times = []
    for attempt in range(3):
        files = {f"bots/{key}/{name}": content + b"\n" * attempt for name, content in STARTERS[key].files().items()}
        started = time.perf_counter()
        assert "PASSED" in author.push(dict(files))
        times.append(time.perf_counter() - started)
    return statistics.median(times)
