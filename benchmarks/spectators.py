"""2,000 spectators of 20 tables on one process, while another table runs flat out."""

import asyncio
import gc
import json
import resource
import statistics
import time
from collections import defaultdict

import psutil
from websockets.asyncio.client import connect

from benchmarks.sites import databases, seed, site_on
from harness.site import Site, until

TABLES, SPECTATORS, SECONDS = 20, 2000, 60
ROOM = f"""
watched = tables({TABLES}, seats=3, house_minimum=3, house_alone=True, lobby=False)
tables(1, seats=2, pace=None, house_minimum=0, buy_in=20_000), players(2)
print([table.pk for table in watched])
"""


def run(size: float) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with site_on(databases()[0]) as site:
        tables = json.loads(seed(site, ROOM))
        until(lambda: all(site.get(f"/api/tables/{table}/state").ok for table in tables), seconds=120)
        asyncio.run(_watch(site, tables, int(size * SPECTATORS)))


async def _watch(site: Site, tables: list[int], spectators: int) -> None:
    delays: dict[tuple[int, int], list[float]] = defaultdict(list)
    counting = float("inf")

    async def spectate(table: int, connected: asyncio.Event) -> None:
        async with connect(f"ws://127.0.0.1:{site.port}/ws/tables/{table}/", proxy=None, ping_interval=None) as socket:
            connected.set()
            async for text in socket:
                arrived = time.time()
                if (hand := json.loads(text))["kind"] == "Hand" and hand["value"]["starts"] > counting:
                    delays[table, hand["value"]["number"]].append(arrived - hand["value"]["starts"])

    tasks = []
    for index in range(spectators):
        tasks.append(asyncio.create_task(spectate(tables[index % len(tables)], connected := asyncio.Event())))
        await connected.wait()
    await asyncio.sleep(2)
    gc.disable()  # a pause of ours is no delay of the server's
    counting, pages = time.time(), []
    while time.time() < counting + SECONDS:
        pages.append((await asyncio.to_thread(site.get, "/leaderboard/")).elapsed.total_seconds())
        await asyncio.sleep(0.5)
    dropped, every = sum(task.done() for task in tasks), [delay for hand in delays.values() for delay in hand]
    print(f"{spectators:,} spectators, {dropped} dropped; {len(delays)} hands, {len(every):,} deliveries")
    median, late = 1000 * statistics.median(every), 1000 * statistics.quantiles(every, n=100)[98]
    print(f"delay: median {median:.0f} ms, 99% within {late:.0f} ms (target 250)")
    print(f"a page meanwhile: median {1000 * statistics.median(pages):.0f} ms, worst {1000 * max(pages):.0f} ms")
    print(f"the server's memory: {psutil.Process(site.process.pid).memory_info().rss >> 20} MB")
    gc.enable()
    for task in tasks:
        task.cancel()
