"""A scaled-out site: the commands of docker-compose.yml as processes of this machine, each with a folder of its own."""

import contextlib
import secrets
import subprocess
from pathlib import Path

import psutil
import yaml

from harness.services import Postgres, Redis
from harness.site import Site, until

COMPOSE = yaml.safe_load(Path(__file__).parent.with_name("docker-compose.yml").read_text())


def command_of(service: str) -> list[str]:
    """Without the leading `pokersite`."""
    return list(COMPOSE["services"][service]["command"][1:])


class Cluster(Site):
    """A process's name is its service's, with any ending after a hyphen."""

    def __init__(self, folder: Path, names: str = "web ssh beat worker-1 worker-2", **environment: str) -> None:
        super().__init__(folder, **environment)
        self.names = names.split()
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._services = contextlib.ExitStack()

    def start(self) -> None:
        self.postgres, self.redis = self._services.enter_context(Postgres()), self._services.enter_context(Redis())
        self.environment |= {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "POKERSITE_SECRET_KEY": secrets.token_hex(32),
            "POKERSITE_PORT": str(self.port),
            "POKERSITE_SSH_PORT": str(self.ssh_port),
            "POKERSITE_DATA": str(self.data("ssh")),  # where `backup` must run
        }
        assert self.launch(*command_of("setup")).wait() == 0, self.log
        for name in self.names:
            self.spawn(name)
        until(self.is_ready)

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            process.kill()
            process.wait()
        self._services.close()

    def data(self, name: str) -> Path:
        return self.folder / "data" / name

    def spawn(self, name: str, **environment: str) -> subprocess.Popen[bytes]:
        command = command_of(name.partition("-")[0])
        self.processes[name] = self.launch(*command, POKERSITE_DATA=str(self.data(name)), **environment)
        self.process = self.processes.get("web", self.processes[name])
        return self.processes[name]

    def descendants(self, name: str) -> list[psutil.Process]:
        return psutil.Process(self.processes[name].pid).children(recursive=True)
