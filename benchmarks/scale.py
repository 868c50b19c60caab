"""A site with 1 and then 10 million hands over 100 Players. Pages are the median of five, with their queries."""

import json
import statistics
import time

import psutil
import requests

from benchmarks.commands import measure
from benchmarks.sites import databases, site_on
from harness.site import Site

PAGES = """
import json
from django.contrib.admin import site
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
old, block = Sitting.objects.earliest("pk"), Block.objects.order_by("pk")[3]
player, owner = old.player, old.owner
admin, hand = User.objects.get(username="admin"), f"{block.game_id}/{block.first_hand}"
day, mine = old.day, f"/players/{player.pk}/"
pages = {
    "front page": "/", "watch": "/watch/", "a table": f"/tables/{block.game_id}/", "guide": "/docs/",
    "leaderboard, week": "/leaderboard/", "leaderboard, all time": "/leaderboard/?period=all", "Players": "/players/",
    "a Player": mine, "a Player, from a date": f"{mine}?since={day}", "a user": f"/users/{owner}/",
    "dashboard": "/dashboard/", "statement": "/dashboard/statement/", "log": f"{mine}log/",
    "Versions": f"{mine}versions/", "tournaments": "/tournaments/", "hands": "/hands/",
    "hands, deep": f"/hands/?before={block.pk}.{block.last_hand}",
    "a Player's hands": f"/hands/?player={player.pk}",
    "a Player's hands, deep": f"/hands/?player={player.pk}&before={old.pk}.{old.last_hand}",
    "a user's hands": f"/hands/?user={owner}", "a table's hands": f"/hands/?game={block.game_id}",
    "an old day's hands": f"/hands/?until={day}", "a Player's old day": f"/hands/?player={player.pk}&until={day}",
    "a hand": f"/hands/{hand}/", "a rare filter": "/hands/?min_pot=99999",
}
for route in ("tables", f"tables/{block.game_id}/state", "players", "hands", f"hands/{hand}", "leaderboard"):
    pages[f"API {route}"] = f"/api/{route}"
pages["API statistics"] = f"/api/statistics?player={player.pk}"
for model in site._registry:
    pages[f"admin {model._meta.model_name}"] = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
pages["admin health"] = "/admin/health/"
counts = {}
for name, path in pages.items():
    client = Client(headers={"Host": "localhost"})
    client.force_login(admin if name.startswith("admin") else owner)
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    counts[name] = path, client.cookies["sessionid"].value, len(queries)
print(json.dumps(counts))
"""


def run(size: float) -> None:
    for database in databases():
        with site_on(database) as site:
            columns = []
            for hands in (int(size * 10**6), int(size * 10**7)):
                site.stop()
                site.shell(f"from benchmarks.filling import fill; fill({hands}, {int(size * 10**7)})")
                site.start()
                columns.append(time_pages(site))
                for command in (["audit"], ["backup", str(site.folder / f"{hands}.zip")]):
                    seconds, megabytes = measure(command, site.folder, site.environment)
                    columns[-1][command[0]] = f"{seconds:.1f} s {megabytes:4} MB"
            print(f"{database:26}{size:>17g}M{10 * size:>17g}M")
            for name in columns[0]:
                print(f"{name:26}" + "".join(f"{column[name]:>18}" for column in columns))
            time_exports(site)


def time_pages(site: Site) -> dict[str, str]:
    def milliseconds(path: str, session: str) -> float:
        response = requests.get(site.url + path, cookies={"sessionid": session}, timeout=60)
        response.raise_for_status()
        return response.elapsed.total_seconds() * 1000

    return {
        name: f"{statistics.median(milliseconds(path, session) for _ in range(5)):.0f} ms {queries:3} q"
        for name, (path, session, queries) in json.loads(site.shell(PAGES)).items()
    }


def time_exports(site: Site) -> None:
    """Each is read for a while, and then left unread: the server's memory should move in neither."""
    server = psutil.Process(site.process.pid)
    for ending, mark in (("phhs", b"variant"), ("txt", b"PokerStars Hand"), ("jsonl", b"\n")):
        memory, hands = [], 0
        with requests.get(f"{site.url}/hands/export.{ending}", stream=True, timeout=60) as response:
            chunks, started = response.iter_content(2**16), time.monotonic()
            for seconds in (2, 8):
                while time.monotonic() < started + seconds and (chunk := next(chunks, None)):
                    hands += chunk.count(mark)
                memory.append(server.memory_info().rss >> 20)
            rate = hands / (time.monotonic() - started)
            time.sleep(5)
            memory.append(server.memory_info().rss >> 20)
        print(f"{ending}: {rate:,.0f} hands/s; the server's MB at 2 s, at 8 s and after a stall: {memory}")
    started, rows = time.monotonic(), site.get("/hands/export.csv").text.count("\n")
    print(f"csv: {rows} rows in {time.monotonic() - started:.1f} s\n", flush=True)
