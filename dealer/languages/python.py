"""Python bots run on the site's own interpreter, and see its standard library and a few packages."""

import os
import sys
import sysconfig
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from msgspec import msgpack

from dealer.errors import HostError
from dealer.languages.base import KITS, Language, Launch
from dealer.orders import Program

KIT_PACKAGES = ("pokerbot", "holdem", "msgspec", "numpy", "deuces")
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that sets have the same order when a match is repeated
    "MALLOC_ARENA_MAX": "1",  # an arena per thread would use up the address space
}


def operators_packages() -> list[str]:
    return os.environ.get("POKERSITE_BOT_PACKAGES", "").replace(",", " ").split()


class Python(Language):
    key, name, suffix = "python", "Python", ".py"
    tool = getattr(sys, "_base_executable", sys.executable)
    imports = r"(?m)^\s*(?:from\s+(\w+)|import\s+([\w, ]+))"
    encode = staticmethod(msgpack.Encoder().encode)  # a table is 3% quicker than with JSON

    def run(self, program: Program) -> Launch:
        packages = [f"{name}={path}" for name, path in self._packages.items()]
        command = [self.executable, "-SPB", "-Xutf8", str(KITS / "runner.py"), program.entry, *packages]
        system = {"SYSTEMROOT": os.environ["SYSTEMROOT"]} if os.name == "nt" else {}
        return Launch(command, self._runtime, [self._standard_library], ENVIRONMENT | system)

    @cached_property
    def _standard_library(self) -> Path:
        return Path(sysconfig.get_path("stdlib"))

    @cached_property
    def _packages(self) -> dict[str, Path]:
        found = {}
        for name in (*KIT_PACKAGES, *operators_packages()):
            spec = find_spec(name)
            if not spec or not spec.origin:
                raise HostError(f"POKERSITE_BOT_PACKAGES names {name}, which is not installed")
            found[name] = Path(spec.origin)
        return found

    @cached_property
    def _runtime(self) -> list[Path]:
        # Entry by entry, because site-packages may be in there, and the site itself in that.
        paths = [path for path in self._standard_library.iterdir() if not path.name.endswith("-packages")]
        paths += self._standard_library.parent.glob("*.so*")
        for origin in self._packages.values():
            package = origin.parent
            paths += [package, package.with_suffix(".libs")] if origin.stem == "__init__" else [origin]
        return [*paths, Path(self.executable), KITS / "runner.py", Path("/dev/urandom")]
