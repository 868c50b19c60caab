"""A person's seat. Its row holds the hand so far and the open turn, so any web process can serve it."""

import time
from typing import Any

from django.conf import settings
from django.db import transaction

from accounts.errors import RefusedError
from accounts.models import User
from dealer.orders import Answer, Turn
from histories import scenes
from histories.hands import OpenBlock, StoredHand
from holdem.betting import FOLD
from holdem.record import Replay
from holdem.stakes import Stakes
from submissions.models import PERSON_NAME, Player
from tables import broadcast
from tables.models import Seat, Table

MOVE_POLL_SECONDS = 0.05
LONGEST_PAUSE = 8.0


def player_of(user: User) -> Player:
    return user.players.get_or_create(name=PERSON_NAME)[0]


def seat_of(user: User, table_id: int) -> Seat | None:
    """Only ever the user's own: no teammate or admin sees a hand in play."""
    return Seat.objects.in_person(user).filter(table=min(table_id, 2**62)).first()


def group(seat: Seat) -> str:
    return f"seat.{seat.pk}"


def _tell(seat: Seat, kind: str, value: Any) -> None:
    transaction.on_commit(lambda: broadcast.send(group(seat), {"type": "relay", "kind": kind, "value": value}))


def open_turn(seat: Seat) -> dict[str, Any] | None:
    if not seat.offer or seat.move is not None:
        return None
    offer = dict(seat.offer)
    return offer | {"turn": seat.turn, "seconds": max(0, round(offer.pop("ends") - time.time(), 1))}


def submit_move(user: User, table_id: int, turn: int, chips: int) -> None:
    if not (seat := seat_of(user, table_id)):
        raise RefusedError("You have no seat at this table.")
    if turn != seat.turn or not (offer := open_turn(seat)):
        raise RefusedError("That turn is over." if 0 < turn <= seat.turn else "It is not your turn.")
    if chips not in (FOLD, offer["to_call"]) and not 0 < offer["min_raise"] <= chips <= offer["max_raise"]:
        raises = f", or from {offer['min_raise']} to {offer['max_raise']} to raise" if offer["min_raise"] else ""
        raise RefusedError(
            f"Send -1 to fold, or {offer['to_call']} to {'call' if offer['to_call'] else 'check'}{raises}."
        )
    if not Seat.objects.filter(pk=seat.pk, turn=turn, move=None, offer__isnull=False).update(move=chips):
        raise RefusedError("That turn is over.")


def void_hand(table: Table) -> None:
    """Forget a hand that a lost worker left unfinished."""
    for seat in table.taken.filter(view__isnull=False):
        Seat.objects.filter(pk=seat.pk).update(view=None, offer=None, move=None)
        _tell(seat, "MoveHistory", None)


def announce_end(seat: Seat, moved_to: Table | None = None) -> None:
    if seat.player.is_person:
        _tell(seat, "GameEnd", {"stack": seat.bankroll, "moved_to": moved_to and moved_to.pk})


class Host:
    """Looks after the people at a table for one hand."""

    def __init__(self, stakes: Stakes, seats: list[Seat]) -> None:
        self.seats = {index: seat for index, seat in enumerate(seats) if seat.player.is_person}
        self.pause = 0.0  # for them to see how the hand ended
        self._stakes = stakes
        self._players = [seat.player for seat in seats]
        self._seen = 0  # milliseconds of the hand's replay, at a person's last turn

    def on_turn(self, turn: Turn) -> Answer | None:
        replay = Replay(self._stakes, turn.so_far)
        scene = self._publish(replay, {})
        if turn.player not in self.seats:
            return None
        self._seen = scene["duration"]
        return Answer(self._ask(self.seats[turn.player], replay))

    def on_finish(self, block: OpenBlock) -> None:
        if self.seats:
            hand = StoredHand(block, block.row.last_hand)
            scene = self._publish(hand.replay, {"url": hand.get_absolute_url()})
            self.pause = min((scene["duration"] - self._seen) / 1000, LONGEST_PAUSE, settings.PERSON_SECONDS)

    def _publish(self, replay: Replay, extra: scenes.Scene) -> scenes.Scene:
        for index, seat in self.seats.items():
            scene = scenes.of_replay(replay, self._players, known=[index]) | extra | {"you": index}
            Seat.objects.filter(pk=seat.pk).update(view=scene)
            _tell(seat, "Move", scene)
        return scene

    def _ask(self, seat: Seat, replay: Replay) -> int | None:
        hand, row = replay.hand, Seat.objects.filter(pk=seat.pk)
        ends = time.time() + settings.PERSON_SECONDS
        seat.turn, seat.move = seat.turn + 1, None
        seat.offer = {"to_call": hand.to_call, "min_raise": hand.min_raise, "max_raise": hand.max_raise}
        seat.offer |= {"pot": hand.pot, "bet": hand.bets[hand.actor or 0], "ends": ends}
        seat.save(update_fields=["turn", "move", "offer"])
        _tell(seat, "YourTurn", open_turn(seat))
        while time.time() < ends and row.filter(move=None, leaving=False).exists():
            time.sleep(MOVE_POLL_SECONDS)
        row.update(offer=None)  # first, so that a move that was accepted is never missed
        move, leaving = row.values_list("move", "leaving").get()
        return FOLD if move is None and leaving else move
