"""A throwaway PostgreSQL and Redis on loopback, from the programs on this machine."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from harness.site import free_port, until

NOBODY: dict[str, Any] = {"user": 65534, "group": 65534, "extra_groups": []}


class Service:
    url: str
    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="pokersite-service-"))
        self._user = NOBODY if os.geteuid() == 0 else {}  # PostgreSQL refuses to run as root
        os.chown(self.folder, self._user.get("user", -1), -1)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def command(self) -> list[str]:
        raise NotImplementedError

    def answers(self) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(self.command(), cwd=self.folder, stdout=quiet, stderr=quiet, **self._user)
        until(self.answers)

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)


class Postgres(Service):
    stop_signal = signal.SIGINT  # without waiting for clients

    def __init__(self, durable: bool = True) -> None:
        super().__init__()
        self.url = f"postgres://pokersite@127.0.0.1:{self.port}/postgres"
        self._options = ["-p", str(self.port), "-k", "", "-N", "300", *([] if durable else ["-F"])]
        command = [
            str(self.programs()),
            "-D",
            "data",
            "-U",
            "pokersite",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self._user)

    @staticmethod
    def programs() -> Path | None:
        """Its initdb, which Debian keeps off the PATH."""
        found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        return Path(found) if found else None

    def command(self) -> list[str]:
        return [str(Path(str(self.programs())).with_name("postgres")), "-D", "data", "-h", "127.0.0.1", *self._options]

    def answers(self) -> bool:
        with contextlib.suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with psycopg.connect(self.url) as connection:
            return connection.execute(sql.encode()).fetchall()


class Redis(Service):
    def __init__(self) -> None:
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self) -> bool:
        with contextlib.suppress(redis.RedisError):
            return bool(redis.Redis.from_url(self.url).ping())
        return False
