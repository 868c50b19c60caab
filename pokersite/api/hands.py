from typing import Any, Literal

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from msgspec import json, to_builtins
from ninja import Query, Router

from accounts.errors import RefusedError, valid
from histories import exports, search, statistics
from histories.exports import events
from histories.forms import SelectionForm
from histories.statistics import Figures, Rate, Report
from histories.views import stored_hand
from pokersite.api import schemas
from pokersite.api.access import viewer

router = Router(tags=["hands"])


def _form(request: HttpRequest, filters: schemas.Period) -> SelectionForm:
    return valid(SelectionForm(viewer(request), filters.dict(exclude_none=True)))


def _as_it_is(content: dict[str, Any]) -> HttpResponse:
    """Passing thousands of actions through their schema would take longer than finding and replaying the hands."""
    return HttpResponse(json.encode(content), content_type="application/json")


@router.get("hands", response=schemas.Page[schemas.Hand])
def list_hands(request: HttpRequest, filters: Query[schemas.Filters]) -> HttpResponse:
    """Newest first. A rare filter may give a short or empty page that still has a `next`."""
    form = _form(request, filters)
    found = search.page(form.selection, form.cursor)
    items = [events.as_dict(hit.hand, form.viewer) for hit in found.hits]
    return _as_it_is({"items": items, "next": found.more and str(found.more)})


@router.get("hands/{int:game_id}/{int:number}", response=schemas.Hand)
def get_hand(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    """With the cards that you may see."""
    return _as_it_is(events.as_dict(stored_hand(viewer(request), game_id, number), viewer(request)))


@router.get("exports/{ending}")
def export(
    request: HttpRequest, ending: Literal["phhs", "txt", "jsonl", "csv"], filters: Query[schemas.Filters]
) -> StreamingHttpResponse:
    """All the selected hands as PHH, PokerStars text or JSON Lines, or their statistics as CSV."""
    form = _form(request, filters)
    return exports.response(request, ending, [form.selection], form.viewer)


@router.get("statistics", tags=["statistics"])
def get_statistics(request: HttpRequest, filters: Query[schemas.Period]) -> Any:
    """Of a `player` or a `user`, in cash games unless `kind` says otherwise."""
    selection = _form(request, filters).selection
    if not (selection.player or selection.user):
        raise RefusedError("Choose a player or a user.")
    tally = Report(statistics.summaries(selection)).tally
    by_position = {name: Rate.of(rate) for name, rate in tally.by_position.items()}
    by_opponent = {f"player:{key}": Rate.of(rate) for key, rate in tally.by_opponent.items()}
    return to_builtins(Figures.of(tally)) | to_builtins({"by_position": by_position, "by_opponent": by_opponent})


@router.get("leaderboard", tags=["statistics"])
def leaderboard(request: HttpRequest, period: Literal["day", "week", "all"] = "week") -> Any:
    """Cash play, by the low end of the interval on all-in adjusted bb/100."""
    return {
        group: [
            {"id": f"player:{player.pk}", "name": str(player)} | to_builtins(result._asdict())
            for player, result in places
        ]
        for group, places in statistics.leaderboard(period)._asdict().items()
    }
