"""The `pokersite` command. Only the command that is asked for is imported, so most start without Django."""

import os
import sys
from importlib import import_module

from dealer.errors import HostError
from pokersite.commands import Parser, UsageError

COMMANDS = {
    "up": "run the whole site",
    "play": "play a match between bots on this machine",
    "verify": "check PHH hands against the rules",
    "doctor": "try the sandbox, the languages and the services",
}


def main() -> None:
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        sys.exit(_run(name, arguments))
    except (UsageError, HostError) as error:
        print(f"pokersite: {error}", file=sys.stderr)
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
    command = import_module(f"pokersite.commands.{name}")
    parser = Parser(prog=f"pokersite {name}", description=command.__doc__)
    command.add_arguments(parser)
    return int(command.run(parser.parse_intermixed_args(arguments)))
