"""A Version's source, and its changes, as HTML."""

import difflib
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import CppLexer, DiffLexer, JavascriptLexer, PythonLexer, TextLexer

from submissions import code
from submissions.models import Version

MAX_SHOWN_BYTES = 200_000
# Highlighting and diffing both take more than linear time on some text, so they stop sooner.
MAX_HIGHLIGHTED_BYTES = 60_000
MAX_DIFFED_LINES = 3000
LEXERS = {"py": PythonLexer, "js": JavascriptLexer} | dict.fromkeys(["cpp", "cc", "hpp", "h"], CppLexer)


class Entry(NamedTuple):
    path: str
    sha256: str
    size: int

    def text(self) -> str | None:
        """None for a file that is too large to show, or is not text."""
        if self.size > MAX_SHOWN_BYTES or b"\0" in (content := code.read(self.sha256)):
            return None
        return content.decode("utf-8-sig", errors="replace")


class Change(NamedTuple):
    path: str
    kind: str
    html: SafeString | None


def entries(version: Version | None) -> dict[str, Entry]:
    rows = version.files.order_by("path").values_list("path", "blob", "blob__size") if version else []
    return {row[0]: Entry(*row) for row in rows}


def source_html(entry: Entry) -> SafeString | None:
    if (text := entry.text()) is None:
        return None
    return _html(text, LEXERS.get(entry.path.rpartition(".")[2].lower(), TextLexer), numbered=True)


def changes(before: Version | None, after: Version) -> list[Change]:
    old, new = entries(before), entries(after)
    budget, found = MAX_DIFFED_LINES, []
    for path in sorted(old.keys() | new.keys()):
        if old.get(path) == new.get(path):
            continue
        texts = [side[path].text() if path in side else "" for side in (old, new)] if budget > 0 else [None]
        lines = [text.splitlines() for text in texts if text is not None]
        budget -= 1 + max(map(len, lines), default=0)
        html = None
        if len(lines) == 2 and budget >= 0:
            _, _, *diff = list(difflib.unified_diff(lines[0], lines[1], lineterm="")) or ["", ""]
            html = _html("\n".join(diff) or "(only line ends or the byte order mark)", DiffLexer, numbered=False)
        found.append(Change(path, "added" if path not in old else "removed" if path not in new else "changed", html))
    return found


def _html(text: str, lexer: type[Lexer], numbered: bool) -> SafeString:
    chosen = lexer if len(text) <= MAX_HIGHLIGHTED_BYTES else TextLexer
    formatter = HtmlFormatter(cssclass="code", linenos="inline" if numbered else False)
    return mark_safe(highlight(text, chosen(stripnl=False), formatter))  # pygments escapes the text
