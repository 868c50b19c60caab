"""The real site, run as its operator runs it."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
import requests

POKERSITE = [sys.executable, "-m", "pokersite"]
PASSWORD = "correct horse 9"

_T = TypeVar("_T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def until(condition: Callable[[], _T | None], seconds: float = 60) -> _T:
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def alive(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    def is_alive(process: psutil.Process) -> bool:
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    return list(filter(is_alive, processes))


class Site:
    process: subprocess.Popen[bytes]

    def __init__(self, folder: Path, *options: str, command: Sequence[str | Path] = POKERSITE, **environment: str):
        self.folder, self.options, self.command = folder, options, command
        self.port, self.ssh_port = free_port(), free_port()
        self.url = f"http://localhost:{self.port}"
        own = ("DJANGO_SETTINGS_MODULE", "POKERSITE_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        self.environment |= {"POKERSITE_DATA": str(folder / "data"), "POKERSITE_MIN_FREE_MEGABYTES": "1"} | environment

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(signal.SIGKILL)
        assert "Traceback" not in self.log, self.log
        assert "does not answer" not in self.log, self.log

    def launch(self, *arguments: str, **environment: str) -> subprocess.Popen[bytes]:
        with (self.folder / "log").open("a") as log:
            command = [*self.command, *arguments]
            return subprocess.Popen(
                command, cwd=self.folder, env=self.environment | environment, stdout=log, stderr=log
            )

    def start(self) -> None:
        self.process = self.launch("up", "--port", str(self.port), "--ssh-port", str(self.ssh_port), *self.options)
        until(self.is_ready)

    def is_ready(self) -> bool:
        assert self.process.poll() is None, self.log
        with contextlib.suppress(requests.ConnectionError):
            return self.get("/healthz").ok
        return False

    def stop(self, by: int = signal.SIGINT) -> None:
        self.process.send_signal(by)
        self.process.wait(30)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    @property
    def admin_password(self) -> str:
        return str(re.findall(r"this once, is (\S+)", self.log)[0])

    def children(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def get(self, path: str) -> requests.Response:
        return requests.get(self.url + path, timeout=60)

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*self.command, *arguments], env=self.environment, capture_output=True, text=True)

    def shell(self, code: str) -> str:
        """Run code with the models imported."""
        done = self.run("shell", "-v0", "-c", code)
        assert not done.returncode, done.stderr
        return done.stdout.strip()


class Member(requests.Session):
    """Someone who signs up, and then uses the site's forms."""

    def __init__(self, site: Site, name: str) -> None:
        super().__init__()
        self.site, self.name = site, name
        self.page("/accounts/signup/")
        assert "Hello" in self.submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD).text

    def page(self, path: str) -> str:
        return self.get(self.site.url + path).text

    def submit(self, path: str, files: Any = None, **fields: object) -> requests.Response:
        return self.post(self.site.url + path, fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}, files=files)

    def upload(self, code: str, filename: str = "bot.py") -> requests.Response:
        return self.submit("/dashboard/upload/", files={"file": (filename, code)})

    def new_token(self) -> str:
        return str(re.findall(r"pks_[\w-]+", self.submit("/dashboard/tokens/", name="test").text)[0])
