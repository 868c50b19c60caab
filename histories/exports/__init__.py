"""A selection of hands as a file, newest first, with only the cards that its reader may see."""

from collections.abc import AsyncIterator, Callable, Iterator
from itertools import count
from typing import NamedTuple

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse

from accounts import throttle
from accounts.errors import RefusedError
from accounts.viewers import Viewer
from histories import search
from histories.exports import events, pokerstars, spreadsheet
from histories.hands import StoredHand
from histories.selection import Selection
from holdem.phh.fairness import Deal
from holdem.phh.write import write

HANDS_A_CHUNK = 300

Chunks = Callable[[list[Selection], Viewer], Iterator[str]]


def _phh(hand: StoredHand, viewer: Viewer, index: int) -> str:
    row = hand.block.row
    deal = Deal(row.deal_label, hand.number + row.deal_offset, hand.record.button) if row.deal_label else None
    return write(hand.replay, hand.block.names, index, hand.visible_to(viewer), deal)


def _of_hands(write_hand: Callable[[StoredHand, Viewer, int], str]) -> Chunks:
    def chunks(selections: list[Selection], viewer: Viewer) -> Iterator[str]:
        indexes = count(1)
        for selection in selections:
            for found in search.pages(selection, HANDS_A_CHUNK):
                yield "".join(write_hand(hit.hand, viewer, next(indexes)) for hit in found.hits)

    return chunks


class Format(NamedTuple):
    label: str
    content_type: str
    chunks: Chunks


FORMATS = {
    "phhs": Format("PHH", "application/toml", _of_hands(_phh)),
    "txt": Format("PokerStars text", "text/plain", _of_hands(pokerstars.write)),
    "jsonl": Format("JSON Lines", "application/jsonl", _of_hands(events.write)),
    "csv": Format("Statistics as CSV", "text/csv", lambda selections, _: spreadsheet.lines(*selections)),
}


def response(request: HttpRequest, ending: str, selections: list[Selection], viewer: Viewer) -> StreamingHttpResponse:
    throttle.count_request("exports", request, viewer.user)
    if ending == "csv" and selections[0].needs_hands:
        raise RefusedError("Statistics can be filtered by Player, user, Version, table, kind, stakes and date only.")
    chunks = FORMATS[ending].chunks(selections, viewer)

    async def stream() -> AsyncIterator[str]:  # Django would read a plain iterator whole before sending any
        while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
            if chunk:
                yield chunk

    return StreamingHttpResponse(
        stream(),
        content_type=f"{FORMATS[ending].content_type}; charset=utf-8",
        headers={
            "Content-Disposition": f'attachment; filename="{"statistics" if ending == "csv" else "hands"}.{ending}"'
        },
    )
