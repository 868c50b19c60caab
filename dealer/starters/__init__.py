"""Small bots to start from, in each language and style."""

from pathlib import Path
from typing import NamedTuple

from dealer import sources
from dealer.languages import LANGUAGES
from dealer.languages.base import Language
from dealer.sources import Item, Limits, Source


class Starter(NamedTuple):
    key: str
    language: Language
    events: bool

    def files(self) -> dict[str, bytes]:
        entry = Path(__file__).with_name(self.key) / f"bot{self.language.suffix}"
        return {path.name: path.read_bytes() for path in (entry, *self.language.editor_files)}

    def source(self) -> Source:
        items = [Item(name, len(content), content.__bytes__) for name, content in self.files().items()]
        return sources.gather(items, Limits())


STARTERS = {
    (key := language.key + ending): Starter(key, language, events=bool(ending))
    for language in LANGUAGES.values()
    for ending in ("", "-events")
}
