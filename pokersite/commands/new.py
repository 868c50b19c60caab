"""Write a starter bot into a new folder."""

import shlex
from argparse import Namespace
from pathlib import Path

from dealer.languages import LANGUAGES
from dealer.starters import STARTERS
from pokersite.commands import Parser, UsageError


def add_arguments(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="NAME")
    parser.add_argument("--language", choices=LANGUAGES, type=str.lower, default="python", help="default: python")
    parser.add_argument("--events", action="store_true", help="listen to events, in place of a function bet(state)")


def run(options: Namespace) -> int:
    files = STARTERS[options.language + ("-events" if options.events else "")].files()
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        for path in (*options.folder.glob("bot.*"), *(options.folder / name for name in files)):
            if path.exists():
                raise UsageError(f"{path} exists already, and was left as it is")
        for name, content in files.items():
            (options.folder / name).write_bytes(content)
    except OSError as error:
        raise UsageError(f"{error.filename}: {error.strerror}") from None
    print(f"Wrote {', '.join(str(options.folder / name) for name in files)}. Try it:")
    print(f"    pokersite play {shlex.quote(str(options.folder))} house:tight")
    return 0
