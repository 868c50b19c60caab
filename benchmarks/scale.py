"""Pages with 1 and then 10 million hands over 100 Players: the median of five, in milliseconds, with their queries."""

import json
import statistics
import time

import psutil
import requests

from benchmarks.sites import databases, site_on
from harness.site import Site

PAGES = """
import json
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
player = Player.objects.get(name="user7")
old, block = Sitting.objects.filter(player=player).order_by("pk")[3], Block.objects.order_by("pk")[60]
pages = {
    "front page": "/", "leaderboard, all time": "/leaderboard/?period=all", "Players": "/players/",
    "a Player": f"/players/{player.pk}/", "a user": "/users/user7/", "dashboard": "/dashboard/",
    "log": f"/players/{player.pk}/log/", "hands": "/hands/",
    "hands, deep": f"/hands/?before={block.pk}.{block.last_hand}",
    "a Player's hands": f"/hands/?player={player.pk}",
    "a Player's hands, deep": f"/hands/?player={player.pk}&before={old.pk}.{old.last_hand}",
    "a table's hands": f"/hands/?game={block.game_id}", "an old day's hands": f"/hands/?until={block.stored.date()}",
    "a hand": f"/hands/{block.game_id}/{block.first_hand}/", "API hands": "/api/hands",
    "API statistics": f"/api/statistics?player={player.pk}", "a rare filter": "/hands/?min_pot=99999",
}
client = Client(headers={"Host": "localhost"})
client.force_login(player.owner)
counts = {}
for name, path in pages.items():
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    counts[name] = path, len(queries)
print(json.dumps([client.cookies["sessionid"].value, counts]))
"""


def run(size: float) -> None:
    for database in databases():
        with site_on(database) as site:
            columns = []
            for hands in (int(size * 10**6), int(size * 10**7)):
                site.shell(f"from benchmarks.filling import fill; fill({hands}, {int(size * 10**7)})")
                columns.append(_time_pages(site))
            print(f"{database:26}{size:>14g}M{10 * size:>17g}M")
            for name in columns[0]:
                print(f"{name:26}" + "".join(f"{column[name][0]:9.0f} ms {column[name][1]:3} q" for column in columns))
            _export(site)


def _time_pages(site: Site) -> dict[str, tuple[float, int]]:
    session, pages = json.loads(site.shell(PAGES))

    def milliseconds(path: str) -> float:
        response = requests.get(site.url + path, cookies={"sessionid": session}, timeout=60)
        response.raise_for_status()
        return response.elapsed.total_seconds() * 1000

    return {
        name: (statistics.median(milliseconds(path) for _ in range(5)), queries)
        for name, (path, queries) in pages.items()
    }


def _export(site: Site) -> None:
    """Read it for a while, and then stop reading: the server's memory should move in neither."""
    server, memory, hands = psutil.Process(site.process.pid), [], 0
    with requests.get(f"{site.url}/hands/export.phhs", stream=True, timeout=60) as response:
        chunks, started = response.iter_content(2**16), time.monotonic()
        for seconds in (2, 12):
            while time.monotonic() < started + seconds:
                hands += next(chunks).count(b"variant")
            memory.append(server.memory_info().rss >> 20)
        time.sleep(10)
        memory.append(server.memory_info().rss >> 20)
    print(
        f"PHH export: {hands / 12:,.0f} hands/s; server MB at 2 s, at 12 s, and after a 10 s stall: {memory}\n",
        flush=True,
    )
