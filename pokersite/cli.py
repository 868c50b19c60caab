"""The `pokersite` command. Only the command that is asked for is imported, so most start without Django."""

import os
import sys
from importlib import import_module

from dealer import launch
from dealer.errors import HostError, NoSandboxError
from pokersite.commands import Parser, UsageError

COMMANDS = {
    "up": "run the whole site",
    "setup": "migrate the database, and give a new site its admin",
    "web": "run only the web server",
    "sshd": "run only the git server",
    "worker": "run only the workers",
    "beat": "run only the tick",
    "backup": "write the whole site to a file, while it runs",
    "restore": "fill a new site from a backup",
    "doctor": "try the sandbox, the languages and the services",
    "audit": "prove that every credit and every hand is accounted for",
    "new": "write a starter bot",
    "play": "play a match between bots on this machine",
    "compare": "say whether a new bot is better than an old one",
    "replay": "tell a bot on this machine what it was told on the site",
    "verify": "check PHH hands against the rules",
}


def main() -> None:
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        sys.exit(_run(name, arguments))
    except (UsageError, HostError) as error:
        hint = ". If you trust these files, add --trust." if isinstance(error, NoSandboxError) else ""
        print(f"pokersite: {error}{hint}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # such as `| head`
        os._exit(141)


def _run(name: str, arguments: list[str]) -> int:
    if name in ("-h", "--help"):
        print("usage: pokersite COMMAND [--help]\n")
        print(*(f"  {command:8}{purpose}" for command, purpose in COMMANDS.items()), sep="\n")
        print("\nDjango's commands, such as createsuperuser, work too: `pokersite help` lists them.")
        return 0
    if name not in COMMANDS:
        return int(import_module("pokersite.commands.manage").run(name, arguments))
    if name in ("play", "compare"):
        launch.ahead()  # its imports then run beside ours
    command = import_module(f"pokersite.commands.{name}")
    parser = Parser(prog=f"pokersite {name}", description=command.__doc__)
    getattr(command, "add_arguments", lambda _: None)(parser)
    return int(command.run(parser.parse_intermixed_args(arguments)))
