"""Failure drills: break a busy scaled-out site again and again, and check each time that nothing was lost.

python -m harness.drill --faults 200 --seed 1
"""

import argparse
import contextlib
import os
import random
import re
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import psutil
import redis

from harness.author import Author
from harness.cluster import Cluster
from harness.site import alive, until

RESUMES_WITHIN = 30
WORKERS = ("worker-1", "worker-2")
BOT = "import random\ndef bet(s): return random.choice([-1, s.to_call, s.to_call, s.min_raise or s.to_call])"
ROOM = f"""
from harness.seeding import event, players, tables
tables(2, seats=3, pace=300, house_minimum=3)
players(4, {BOT!r})
Room.objects.update(turn_minutes=1, grant=10_000)
slow = "import time\\ndef bet(s): return time.sleep(0.03) or s.to_call"
event(players(100, slow, "entrant", sits=False), leg_hands=10)
"""
PROGRESS = """
SELECT 'table ' || id, hands FROM histories_game WHERE title LIKE 'Table %'
UNION SELECT 'matches', count(*) FROM tournaments_match WHERE status = 'done'
"""
MUST_BE_NONE = {
    "a Player sits twice": "SELECT 1 FROM tables_seat GROUP BY player_id HAVING count(*) > 1",
    "a bot was blamed": "SELECT cause FROM histories_fault",
    "a bot was benched": "SELECT benched FROM submissions_player WHERE benched > ''",
    "a good Version failed": "SELECT verdict FROM submissions_version WHERE status = 'failed'",
    "a match counts twice": "SELECT 1 FROM histories_game WHERE kind = 'tournament' GROUP BY page HAVING count(*) > 1",
}


class Drill:
    def __init__(self, site: Cluster, seed: int) -> None:
        self.site, self.rng = site, random.Random(seed)
        self.accepted: list[str] = []  # commits whose push succeeded
        self.orphans: list[psutil.Process] = []  # of killed processes
        self.faults: list[Callable[[], None]] = [
            *(self.kill_a_worker, self.kill_a_dealer, self.kill_the_beat, self.kill_the_web_server),
            *(self.freeze_a_worker, self.drain_a_worker, self.deliver_tasks_twice, self.restart_redis),
            *(self.flush_redis, self.restart_postgresql, self.run_two_beats),
            *([self.fill_a_disk] if os.geteuid() == 0 else []),
        ]

    def _restart(self, name: str, by: int = signal.SIGKILL) -> int:
        self.orphans += self.site.descendants(name)
        self.site.processes[name].send_signal(by)
        status = self.site.processes[name].wait(RESUMES_WITHIN)
        self.site.spawn(name)  # as Docker or systemd would
        return status

    def kill_a_worker(self) -> None:
        self._restart(self.rng.choice(WORKERS))

    def drain_a_worker(self) -> None:
        assert self._restart(self.rng.choice(WORKERS), signal.SIGTERM) == 0

    def kill_the_beat(self) -> None:
        self._restart("beat")

    def kill_the_web_server(self) -> None:
        self._restart("web")

    def kill_a_dealer(self) -> None:
        workers = [psutil.Process(self.site.processes[name].pid) for name in WORKERS]
        dealer = self.rng.choice([child for worker in workers for child in worker.children()])
        with contextlib.suppress(psutil.NoSuchProcess):
            self.orphans += dealer.children()
            dealer.kill()

    def freeze_a_worker(self) -> None:
        worker = self.site.processes[self.rng.choice(WORKERS)]
        worker.send_signal(signal.SIGSTOP)
        time.sleep(12)
        worker.send_signal(signal.SIGCONT)

    def deliver_tasks_twice(self) -> None:
        self.site.shell(
            "from submissions.tasks import check_version\nfrom tables.tasks import run_table, tick\n"
            "[(run_table.delay(table.pk), tick.delay()) for table in list(Table.objects.all()) * 2]\n"
            "check_version.delay(Version.objects.latest('pk').pk)"
        )

    def restart_redis(self) -> None:
        self.site.redis.stop()
        time.sleep(self.rng.uniform(0, 2))
        self.site.redis.start()

    def flush_redis(self) -> None:
        redis.Redis.from_url(self.site.redis.url).flushall()

    def restart_postgresql(self) -> None:
        self.site.postgres.stop()
        self.site.postgres.start()

    def run_two_beats(self) -> None:
        second = self.site.spawn("beat-2")
        time.sleep(4)
        second.kill()
        second.wait()

    def fill_a_disk(self) -> None:
        filler = self.site.data("filler")
        with contextlib.suppress(OSError), filler.open("wb", buffering=0) as file:
            for _ in range(1000):  # far more than the tmpfs holds
                file.write(bytes(2**20))
        time.sleep(2)
        filler.unlink()

    def push_until(self, stop: threading.Event, author: Author) -> None:
        while not stop.wait(3):
            if (
                "-> main" in (said := author.push({"bot.py": f"{BOT}  # {time.time()}"}, ok=None))
                and "rejected" not in said
            ):
                self.accepted.append(author.git("rev-parse", "HEAD").strip())

    def progress(self) -> dict[str, int]:
        return dict(self.site.postgres.query(PROGRESS))

    def strike(self, fault: Callable[[], None]) -> float:
        """Returns the seconds from the fault's end until every table, and the round robin, had played on."""
        before = self.progress()
        fault()
        ended, after = time.monotonic(), self.progress()
        assert all(after[name] >= count for name, count in before.items()), "committed hands were lost"
        until(lambda: all(count > after[name] for name, count in self.progress().items()), RESUMES_WITHIN)
        seconds = time.monotonic() - ended
        until(self.site.is_ready, RESUMES_WITHIN)
        assert not alive(self.orphans), "a bot was left running"
        self.orphans.clear()
        assert (audit := self.site.run("audit")).returncode == 0, audit.stdout + audit.stderr
        for problem, query in MUST_BE_NONE.items():
            assert not (rows := self.site.postgres.query(query)), f"{problem}: {rows}"
        return seconds

    def check_pushes(self, author: Author) -> None:
        """Each accepted commit is in the repository, and the last has become a Version that passed."""
        author.git("clone", author.remote, "../copy")
        assert self.accepted
        assert set(self.accepted) <= set(re.findall(r"\w{40}", author.git("-C", "../copy", "rev-list", "HEAD")))
        head = author.git("-C", "../copy", "rev-parse", "HEAD").strip()
        until(
            lambda: self.site.postgres.query(
                f"SELECT 1 FROM submissions_version WHERE commit = '{head}' AND status = 'passed'"
            ),
            90,
        )


def run(folder: Path, faults: int | None, seed: int) -> list[float]:
    """Every kind of fault comes once before any comes again. With no number, each comes once."""
    with contextlib.ExitStack() as stack:
        (folder / "data").mkdir()
        if os.geteuid() == 0:  # a small disk of its own, which only root can have
            subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "drill", folder / "data"], check=True)
            stack.callback(subprocess.check_call, ["umount", "--lazy", str(folder / "data")])
        site = stack.enter_context(Cluster(folder, POKERSITE_MAX_VERSIONS_AN_HOUR="100000"))
        site.shell(ROOM)
        drill, author, stop, times = Drill(site, seed), Author(site, folder), threading.Event(), list[float]()
        until(lambda: len(now := drill.progress()) == 3 and all(now.values()))
        (pusher := threading.Thread(target=drill.push_until, args=[stop, author], daemon=True)).start()
        stack.callback(stop.set)
        for number in range(faults or len(drill.faults)):
            if not number % len(drill.faults):
                drill.rng.shuffle(drill.faults)
            fault = drill.faults[number % len(drill.faults)]
            print(f"{number + 1:4} {fault.__name__.replace('_', ' '):22}", end="", flush=True)
            times.append(drill.strike(fault))
            print(f"resumed in {times[-1]:4.1f} s", flush=True)
        stop.set()
        pusher.join()
        drill.check_pushes(author)
        print(f"{len(times)} faults, {len(drill.accepted)} pushes, nothing lost; slowest {max(times):.0f} s.")
        return times


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, help="default: each kind once")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    run(Path(kept := tempfile.mkdtemp(prefix="pokersite-drill-")), options.faults, options.seed)
    print(f"The site's log is in {kept}.")
