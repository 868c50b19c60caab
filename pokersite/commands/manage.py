"""Django's own commands."""

from django.core.management import execute_from_command_line, get_commands

from pokersite import boot
from pokersite.commands import UsageError


def run(name: str, arguments: list[str]) -> int:
    boot.set_up_django()
    if name != "help" and name not in get_commands():
        raise UsageError(f"there is no command {name!r}: `pokersite --help` lists them")
    execute_from_command_line(["pokersite", name, *arguments])
    return 0
