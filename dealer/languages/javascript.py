"""JavaScript bots run on Node."""

from pathlib import Path

from dealer.languages.base import KITS, Language, Launch
from dealer.orders import Program
from dealer.sandbox.policy import MEGABYTE


class JavaScript(Language):
    key, name, suffix, tool = "js", "JavaScript", ".js", "node"
    imports = r"""(?:require\(|from|import)\s*["']\./([^"']+)["']"""

    def run(self, program: Program) -> Launch:
        flags = ["--no-addons", "--no-warnings", "--max-old-space-size=400", "--v8-pool-size=1"]
        libraries = Path(self.executable).parent.with_name("lib").glob("*.so*")
        return Launch(
            [self.executable, *flags, str(KITS / "runner.js"), program.entry],
            # Debian's Node keeps some of its built-in modules in /usr/share.
            readable=[self.executable, *libraries, KITS / "runner.js", KITS / "listener.js", "/usr/share/nodejs"],
            environment={"MALLOC_ARENA_MAX": "1", "OPENSSL_CONF": "/dev/null"},
            address_space=2048 * MEGABYTE,  # Node reserves far more than it uses
        )
