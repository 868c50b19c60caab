"""Fill a new site, on either database, from a backup of this or an earlier release."""

from argparse import Namespace
from pathlib import Path

from pokersite import boot
from pokersite.commands import Parser


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: Namespace) -> int:
    boot.set_up_django()

    from pokersite import backups  # it needs Django to be set up

    backups.restore(options.file)
    print("Restored. Start the site as usual.")
    return 0
