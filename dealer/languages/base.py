"""What the dealer needs to know of a language."""

import os
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from dealer.errors import HostError
from dealer.orders import Program
from dealer.sandbox.policy import BOT_MEMORY, Paths

KITS = Path(__file__).resolve().parent.parent / "kits"


class Launch(NamedTuple):
    """A command, and what it needs besides the bot's own files and the system's libraries."""

    command: list[str]
    readable: Paths = ()
    listable: Paths = ()
    environment: Mapping[str, str] = {}  # for the runtime's start; the kit clears it before the bot loads
    address_space: int = BOT_MEMORY


class Language(ABC):
    key: str  # as users type it
    name: str
    suffix: str
    tool: str  # the program that must be installed
    imports: str  # a pattern whose groups are the names of files that a source file uses
    compiled = False
    editor_files: tuple[Path, ...] = ()  # parts of the kit that a starter brings along

    @abstractmethod
    def run(self, program: Program) -> Launch: ...

    def compile(self, program: Program) -> Launch:
        """The command that makes what `run` needs in `program.output`, for a compiled language."""
        raise TypeError(f"{self.name} is not compiled")

    @staticmethod
    def encode(request: object, /) -> bytes:
        """A request, as its kit reads it."""
        return json.encode(request) + b"\n"

    def missing(self) -> str:
        """Why this machine cannot run the language; empty if it can."""
        return "" if shutil.which(self.tool) else f"{self.name} bots need {self.tool}, which is not installed"

    @cached_property
    def executable(self) -> str:
        if not (path := shutil.which(self.tool)):
            raise HostError(self.missing())
        return os.path.realpath(path)

    @cached_property
    def version(self) -> str:
        return subprocess.check_output([self.executable, "--version"], text=True).splitlines()[0]
