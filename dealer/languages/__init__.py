"""The languages that bots are written in. A new one is a module here, its kit, and an entry below."""

from pathlib import PurePath

from dealer.languages.base import Language
from dealer.languages.cpp import Cpp
from dealer.languages.javascript import JavaScript
from dealer.languages.python import Python

LANGUAGES: dict[str, Language] = {language.key: language for language in (Python(), Cpp(), JavaScript())}
BY_SUFFIX = {language.suffix: language for language in LANGUAGES.values()}


def of(filename: str) -> Language | None:
    return BY_SUFFIX.get(PurePath(filename).suffix.lower())
