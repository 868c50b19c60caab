"""A folder of built bots, named by their content."""

import contextlib
import shutil
import tempfile
import time
from collections.abc import Callable, Container, Iterable
from pathlib import Path

from dealer import languages, sources
from dealer.client import Dealer
from dealer.errors import HostError
from dealer.orders import Compile, Program
from dealer.sources import Limits, Source

UNUSED_SECONDS = 900

Files = Callable[[], Iterable[tuple[str, bytes]]]


class Builds:
    def __init__(self, root: Path, limits: Limits) -> None:
        self._root = root.resolve()
        self._limits = limits

    def of_source(self, source: Source, trusted: bool) -> Program:
        return self.get(sources.digest(source.entry, source.hashes()), source.entry, source.files.items, trusted)

    def get(self, digest: str, entry: str, files: Files, trusted: bool) -> Program:
        """The built bot. `files` is called only if it has not been built here before."""
        folder = self._root / digest
        if not folder.exists():
            try:
                self._build(folder, entry, files, trusted)
            except OSError as error:
                if not folder.exists():  # otherwise another thread or process built it meanwhile
                    raise HostError(f"the bot could not be written to disk: {error.strerror}") from error
        folder.touch()  # which says that it is in use
        return Program(str(folder), entry, trusted)

    def prune(self, keep: Container[str]) -> None:
        """Remove the builds that have lain unused, but for these digests, and what interrupted builds left."""
        for folder in self._root.glob("*"):
            with contextlib.suppress(FileNotFoundError):
                if folder.name not in keep and time.time() - folder.stat().st_mtime > UNUSED_SECONDS:
                    shutil.rmtree(folder)

    def _build(self, folder: Path, entry: str, files: Files, trusted: bool) -> None:
        self._root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="unfinished-", dir=self._root) as workspace:
            program = Program(f"{workspace}/build", entry, trusted)
            Path(program.output).mkdir(parents=True)
            for name, content in files():
                path = Path(program.sources, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            language = languages.of(entry)
            if language and language.compiled:
                with Dealer() as dealer:
                    dealer.compile(Compile(program, self._limits.build_seconds, self._limits.build_megabytes * 2**20))
            Path(program.folder).rename(folder)  # whole or not at all
