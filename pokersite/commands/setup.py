"""Migrate the database. A new site also gets its schedule, its house bots and an admin, whose password is printed."""

from argparse import Namespace

from pokersite import boot
from pokersite.commands import Parser


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--demo", action="store_true", help="keep tables of house bots playing round the clock")


def run(options: Namespace) -> int:
    boot.set_up_django()

    from pokersite import first_start  # it needs Django to be set up

    first_start.prepare(options.demo)
    return 0
