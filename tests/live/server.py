"""The real site, run as its operator runs it."""

import contextlib
import io
import os
import re
import signal
import socket
import subprocess
import sys
import time

import psutil
import requests

from tests.site.room import PASSWORD

POKERSITE = [sys.executable, "-m", "pokersite"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def alive(processes):
    def is_alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(is_alive, processes))


class Site:
    def __init__(self, folder, *options, command=POKERSITE, **environment):
        self.folder, self.options, self.command = folder, options, command
        self.port, self.ssh_port = free_port(), free_port()
        self.url = f"http://localhost:{self.port}"
        self.environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.environment |= {"POKERSITE_DATA": str(folder / "data")} | environment
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)
        assert "Traceback" not in self.log, self.log

    def start(self):
        ports = ["--port", str(self.port), "--ssh-port", str(self.ssh_port)]
        with (self.folder / "log").open("a") as log:
            command = [*self.command, "up", *ports, *self.options]
            self.process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        until(self._is_ready)

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        with contextlib.suppress(requests.ConnectionError):
            return self.get("/healthz").ok

    def stop(self, by=signal.SIGINT):
        self.process.send_signal(by)
        self.process.wait(30)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def admin_password(self):
        return re.search(r"this once, is (\S+)", self.log)[1]

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def get(self, path):
        return requests.get(self.url + path, timeout=60)

    def run(self, *arguments):
        return subprocess.run([*self.command, *arguments], env=self.environment, capture_output=True, text=True)

    def shell(self, code):
        """Run code with the models imported."""
        done = self.run("shell", "-v0", "-c", code)
        assert not done.returncode, done.stderr
        return done.stdout.strip()


class Member(requests.Session):
    """Someone who signs up, and then uses the site's forms."""

    def __init__(self, site, name):
        super().__init__()
        self.site, self.name = site, name
        self.page("/accounts/signup/")
        assert "Hello" in self.submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD).text

    def page(self, path):
        return self.get(self.site.url + path).text

    def submit(self, path, files=None, **fields):
        return self.post(self.site.url + path, fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}, files=files)

    def upload(self, code, filename="bot.py"):
        return self.submit("/dashboard/upload/", files={"file": (filename, io.StringIO(code))})

    def new_token(self):
        return re.search(r"pks_[\w-]+", self.submit("/dashboard/tokens/", name="test").text)[0]
