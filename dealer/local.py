"""Finding a bot on the author's own disk."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from dealer import house, languages, sources
from dealer.errors import BadBotError
from dealer.sources import Item, Limits, Source

HOUSE_PREFIX = "house:"


def name_of(argument: str) -> str:
    if argument.startswith(HOUSE_PREFIX):
        return argument.removeprefix(HOUSE_PREFIX)
    path = Path(argument).resolve()
    name = path.name if path.is_dir() else path.parent.name if path.stem.lower() == "bot" else path.stem
    return "".join(filter(str.isprintable, name)) or "bot"


def read(argument: str, rivals: Collection[str] = ()) -> Source:
    """A `bot.*` comes with its folder, and any other file with what it imports, but never with a rival."""
    if argument.startswith(HOUSE_PREFIX):
        return house.source(name_of(argument))
    path = Path(argument).resolve()
    if not path.exists():
        hint = f" (the house bot is {HOUSE_PREFIX}{argument})" if argument in house.NAMES else ""
        raise BadBotError(f"there is no such file or folder{hint}")
    folder, entry = (path, None) if path.is_dir() else (path.parent, path.name)
    others = {_home(Path(rival).resolve()) for rival in rivals} - {folder, path}
    if entry is None or entry.lower() in sources.ENTRY_NAMES:
        players = {path.parent for name in sources.ENTRY_NAMES for path in folder.glob(f"bots/*/{name}")}
        files = _walk(folder, others | players)  # as in a repository, those are bots of their own
    else:
        files = _with_imports(path, others)
    try:
        return sources.gather((_item(folder, file) for file in files), Limits(), entry)
    except OSError as error:
        raise BadBotError(f"{error.filename} cannot be read: {error.strerror}") from None


def _home(bot: Path) -> Path:
    return bot.parent if bot.name.lower() in sources.ENTRY_NAMES else bot


def _item(folder: Path, file: Path) -> Item:
    path = file.relative_to(folder).as_posix()
    return Item(path, file.lstat().st_size, file.read_bytes, "symbolic link" if file.is_symlink() else "file")


def _walk(path: Path, skipped: Collection[Path]) -> Iterator[Path]:
    if path.is_symlink() or path.is_file():
        yield path
    elif path.is_dir() and not (path / "pyvenv.cfg").exists():
        for child in sorted(path.iterdir()):
            if child not in skipped and not sources.is_litter(child.name):
                yield from _walk(child, skipped)


def _with_imports(entry: Path, skipped: Collection[Path]) -> Iterator[Path]:
    language = languages.of(entry.name)
    found = [entry]
    for file in found:
        yield file
        if not language or not file.is_file():
            continue
        for match in re.finditer(language.imports, file.read_text(errors="replace")):
            for name in re.split(r"[, ]+", match[match.lastindex or 0].strip()):
                used = Path(os.path.normpath(file.parent / name))
                if entry.parent in used.parents:
                    # The name as written, and the source file that goes with a module or a header.
                    for candidate in {used, used.with_suffix(language.suffix)} - set(skipped):
                        found += [path for path in _walk(candidate, skipped) if path not in found]
