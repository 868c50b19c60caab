"""A bot's log for one stint: bounded, with the newest entries kept."""

import re
from collections import defaultdict, deque
from itertools import chain, count

from dealer.orders import FAULTS, Fault, Note, Start

LEAST_FAULT_NOTES = 10
NOTE_OVERHEAD = 32


def printable(text: str) -> str:
    """A bot's text without the control characters that would command a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


class Log:
    def __init__(self, max_bytes: int) -> None:
        self.faults: dict[Fault, int] = dict.fromkeys(FAULTS, 0)
        self.starts: list[Start] = []
        self._room = max_bytes
        self._order = count()
        self._printed: deque[tuple[int, Note]] = deque()
        # Apart by kind, so that neither chatter nor a frequent fault pushes out a rare one.
        kept = max(LEAST_FAULT_NOTES, max_bytes // 1024)
        self._fault_notes: dict[Fault, deque[tuple[int, Note]]] = defaultdict(lambda: deque(maxlen=kept))

    def add(self, note: Note) -> None:
        if note.fault:
            self.faults[note.fault] += 1
            self._fault_notes[note.fault].append((next(self._order), note))
            return
        self._printed.append((next(self._order), note))
        self._room -= len(note.text) + NOTE_OVERHEAD
        while self._room < 0 and self._printed:
            self._room += len(self._printed.popleft()[1].text) + NOTE_OVERHEAD

    def notes(self) -> list[Note]:
        return [note for _, note in sorted(chain(self._printed, *self._fault_notes.values()))]
