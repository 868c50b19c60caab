from typing import Any, Literal

from django.db.models import Prefetch
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from histories.frames import spelled
from histories.views import stored_hand
from holdem import pots
from jobs import paging
from pokersite.api import schemas
from pokersite.api.access import Admin, AnyUser, user, viewer
from submissions.models import Player
from tables import controls, people
from tables.models import Seat, Table
from tables.models.table import Tables

router = Router(tags=["tables"])


def _tables() -> Tables:
    return (
        Table.objects.filter(game__hidden=False)
        .defer("showing")
        .prefetch_related(Prefetch("taken", Seat.objects.defer("view")))
    )


def _describe(table: Table) -> dict[str, Any]:
    rules = table.rules() | {"small_bet": table.stakes.small_bet, "big_bet": table.stakes.big_bet}
    about = {"number": table.pk, "name": table.name, "state": table.state, "game": "holdem"}
    return rules | about | {"players": [f"player:{seat.player_id}" for seat in table.taken.all()]}


@router.get("tables", response=schemas.Page[schemas.Table])
def list_tables(request: HttpRequest, before: str | None = None) -> dict[str, Any]:
    """The cash tables, open or not."""
    page = paging.newest_first(_tables().cash(), before)
    return {"items": list(map(_describe, page.rows)), "next": page.older and str(page.older)}


@router.get("tables/{int:number}", response=schemas.Table)
def get_table(request: HttpRequest, number: int) -> dict[str, Any]:
    """A cash table, a practice match or a freezeout's table."""
    return _describe(get_object_or_404(_tables(), pk=number))


@router.get("tables/{int:number}/state", response=schemas.State)
def latest_state(request: HttpRequest, number: int) -> dict[str, Any]:
    """The table's last finished hand."""
    game = get_object_or_404(Table, pk=number).game
    stored = stored_hand(viewer(request), game.pk, game.hands)
    replay, names, visible = stored.replay, stored.block.names, stored.visible_to(viewer(request))
    hand = replay.hand
    return {
        "hand_number": stored.number,
        "index_to_action": None,
        "index_of_small_blind": hand.small_blind,
        "players": names,
        "players_cards": [_lower(hole) if index in visible else [] for index, hole in enumerate(replay.holes)],
        "held_money": hand.stacks,
        "bet_money": hand.bets,
        "community_cards": _lower(replay.board),
        "pots": [
            {"value": value, "players": [names[p] for p in sorted(live)]} for value, live in pots.final_pots(hand)
        ],
        "finishing_stacks": replay.record.finishing_stacks,
    } | {name: getattr(replay.stakes, name) for name in ("small_blind", "big_blind", "ante", "limit")}


def _lower(cards: bytes) -> list[str]:
    return [name.lower() for name in spelled(cards)]


@router.get("tables/{int:number}/seat", auth=AnyUser())
def your_seat(request: HttpRequest, number: int) -> dict[str, Any]:
    """If you sit there in person: the hand so far, and your turn if it is open."""
    if not (seat := people.seat_of(user(request), number)):
        raise Http404
    return {"hand": seat.view, "turn": people.open_turn(seat)}


@router.post("tables/{int:number}/move", response=schemas.Done, auth=AnyUser())
def move(request: HttpRequest, number: int, move: schemas.Move) -> dict[str, str]:
    """Your move in person. `raise_amt` is what a bot would answer, and `turn` is from your seat."""
    people.submit_move(user(request), number, move.turn, move.raise_amt)
    return {"detail": "Your move is made."}


@router.post("tables/{int:number}/blinds", response=schemas.Done, auth=Admin(), tags=["admin"])
def change_blinds(request: HttpRequest, number: int, blinds: schemas.Blinds) -> dict[str, str]:
    """They apply from the next hand."""
    return {"detail": controls.change_blinds(user(request), get_object_or_404(Table, pk=number), **blinds.dict())}


@router.post("tables/{int:number}/assign", response=schemas.Done, auth=Admin(), tags=["admin"])
def assign(request: HttpRequest, number: int, assignment: schemas.Assignment) -> dict[str, str]:
    """Seat a Player here, moving it if it sits elsewhere."""
    table, player = get_object_or_404(Table, pk=number), get_object_or_404(Player, pk=assignment.player)
    return {"detail": controls.assign(user(request), player, table, assignment.seat)}


@router.post("tables/{int:number}/commands/{verb}", response=schemas.Done, auth=Admin(), tags=["admin"])
def command(
    request: HttpRequest, number: int, verb: Literal["start", "pause", "step", "resume", "stop"]
) -> dict[str, str]:
    """It applies between hands. `step` plays one hand at a paused table, and `stop` cashes everyone out."""
    return {"detail": controls.command_table(user(request), get_object_or_404(Table, pk=number), verb)}


@router.post("players/{int:player_id}/unseat", response=schemas.Done, auth=Admin(), tags=["admin"])
def unseat(request: HttpRequest, player_id: int) -> dict[str, str]:
    """It is cashed out after the hand in play, and stays out of the lobby for ten minutes."""
    return {"detail": controls.unseat(user(request), get_object_or_404(Player, pk=player_id))}
