"""Write the database, the repositories and the SSH host key to one file. The site may be running."""

from argparse import Namespace
from pathlib import Path

from pokersite import boot
from pokersite.commands import Parser


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: Namespace) -> int:
    boot.open_existing_site()

    from pokersite import backups  # it needs Django to be set up

    backups.write(options.file)
    print(f"Wrote {options.file}. It holds every bot's code and every card, so keep it private.")
    return 0
