"""A member with a working copy, and the real git and ssh."""

import os
import re
import subprocess
from itertools import count
from pathlib import Path

from harness.site import Member, Site

_NAMES = (f"author{index}" for index in count())


class Author(Member):
    def __init__(self, site: Site, folder: Path) -> None:
        super().__init__(site, next(_NAMES))
        self.home = folder / self.name
        self.work, self.key = self.home / "work", self.home / "key"
        self.work.mkdir(parents=True)
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.key], check=True)
        self.submit("/dashboard/keys/", key=self.key.with_suffix(".pub").read_text())
        self.remote = re.findall(r"git clone (\S+)", self.page("/dashboard/"))[0]
        options = ["IdentitiesOnly=yes", "StrictHostKeyChecking=accept-new", f"UserKnownHostsFile={self.home}/hosts"]
        self._ssh = " ".join([f"ssh -F none -i {self.key} -oLogLevel=ERROR", *(f"-o{option}" for option in options)])

    def git(self, *arguments: str, ok: bool | None = True) -> str:
        """All that it printed. With `ok`, whether it must succeed or fail."""
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "GIT_SSH_COMMAND": self._ssh}
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
        done = subprocess.run(command, cwd=self.work, env=environment, capture_output=True, text=True, timeout=150)
        assert ok in (None, done.returncode == 0), done.stderr
        return done.stdout + done.stderr

    def push(self, files: dict[str, str | bytes], branch: str = "main", ok: bool | None = True) -> str:
        if not (self.work / ".git").exists():
            self.git("init", "-b", branch)
        for name, content in files.items():
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            (self.work / name).write_bytes(content.encode() if isinstance(content, str) else content)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Work")
        return self.git("push", self.remote, f"HEAD:{branch}", ok=ok)
