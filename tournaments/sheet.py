"""Reading a roster as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from accounts.errors import RefusedError
from tournaments.models import MAX_ENTRANTS

SEPARATORS = ",;\t|"
HEADERS = {
    "username": ("username", "user", "login", "team"),
    "email": ("email", "emailaddress", "mail"),
    "name": ("name", "fullname", "displayname", "teamname"),
    "player": ("player", "playername", "bot", "botname"),
}


class Row(NamedTuple):
    line: int
    username: str = ""
    email: str = ""
    name: str = ""
    player: str = ""
    problem: str = ""


class Header(NamedTuple):
    separator: str
    line: int
    width: int
    columns: dict[str, int]


def parse(text: str) -> list[Row]:
    """The header is the row that names the most columns, since a title above it may be a word such as Team."""
    if not (header := max(_headers(text), key=lambda header: len(header.columns), default=None)):
        raise RefusedError("No row has a column called username. The other columns are email, name and player.")
    rows = [
        _row(header, line, cells) for line, cells in _lines(text, header.separator) if line > header.line and any(cells)
    ]
    if not 0 < len(rows) <= MAX_ENTRANTS:
        raise RefusedError(f"A roster has 1 to {MAX_ENTRANTS} rows below its header, and this has {len(rows):,}.")
    return rows


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise RefusedError(f"Line {line} cannot be read: {error}.") from None


def _headers(text: str) -> Iterator[Header]:
    for separator in SEPARATORS:
        for line, cells in _lines(text, separator):
            titles = [re.sub(r"[\s_-]", "", cell.lower()) for cell in cells]
            columns = {
                key: titles.index(name) for key, names in HEADERS.items() for name in names[::-1] if name in titles
            }
            if "username" in columns:
                yield Header(separator, line, len(cells), columns)


def _row(header: Header, line: int, cells: list[str]) -> Row:
    values = {key: " ".join(cells[at].split()) for key, at in header.columns.items() if at < len(cells)}
    problem = ""
    if any(cells[header.width :]):
        problem = f"It has more cells than the header. Put quotes around a value that contains {header.separator!r}."
    elif any(_swallows_rows(header, cell) for cell in cells):
        problem = "A quote is not closed, so a cell runs on into the rows below."
    elif not values.get("username"):
        problem = "It has no username."
    return Row(line, **values, problem=problem)


def _swallows_rows(header: Header, cell: str) -> bool:
    """A note may have line breaks too, but hardly a line with as many cells as a row."""
    return any(part.count(header.separator) >= header.width - 1 for part in cell.splitlines()[1:])
