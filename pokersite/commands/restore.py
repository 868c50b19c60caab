"""Fill a new site, on either database, from a backup of this or an earlier release."""

from argparse import Namespace
from pathlib import Path
from zipfile import BadZipFile

from pokersite import boot
from pokersite.commands import Parser, UsageError


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: Namespace) -> int:
    boot.set_up_django()

    from pokersite import backups  # it needs Django to be set up

    try:
        backups.restore(options.file)
    except OSError as error:
        raise UsageError(f"{error.filename or options.file}: {error.strerror}") from None
    except (BadZipFile, KeyError) as error:
        raise UsageError(f"{options.file} is not a whole backup: {error}") from None
    print("Restored. Start the site as usual.")
    return 0
