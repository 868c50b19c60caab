"""A selection of hands as a file, newest first, with only the cards that its reader may see."""

from collections.abc import AsyncIterator, Callable, Iterator
from itertools import count
from typing import NamedTuple

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

from accounts.viewers import Viewer
from histories import search
from histories.exports import events, pokerstars, spreadsheet
from histories.hands import StoredHand
from histories.search import Selection
from holdem.phh.write import write

HANDS_A_CHUNK = 300


def _phh(hand: StoredHand, viewer: Viewer, index: int) -> str:
    return write(hand.replay, hand.block.names, index, hand.visible_to(viewer))


def _of_hands(write_hand: Callable[[StoredHand, Viewer, int], str]) -> Callable[[Selection, Viewer], Iterator[str]]:
    def chunks(selection: Selection, viewer: Viewer) -> Iterator[str]:
        found, indexes = search.page(selection, None, HANDS_A_CHUNK), count(1)
        while True:
            yield "".join(write_hand(hit.hand, viewer, next(indexes)) for hit in found.hits)
            if not found.more:
                return
            found = search.page(selection, found.more, HANDS_A_CHUNK)

    return chunks


class Format(NamedTuple):
    label: str
    content_type: str
    chunks: Callable[[Selection, Viewer], Iterator[str]]


FORMATS = {
    "phhs": Format("PHH", "application/toml", _of_hands(_phh)),
    "txt": Format("PokerStars text", "text/plain", _of_hands(pokerstars.write)),
    "jsonl": Format("JSON Lines", "application/jsonl", _of_hands(events.write)),
    "csv": Format("Statistics as CSV", "text/csv", spreadsheet.chunks),
}


def response(ending: str, selection: Selection, viewer: Viewer) -> StreamingHttpResponse:
    chunks = FORMATS[ending].chunks(selection, viewer)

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
