"""Running one table for as long as anyone sits at it."""

import contextlib
import math
import time

from django.db.models import F

from dealer.client import Dealer
from dealer.errors import BadBotError
from dealer.match import MAX_STINT_HANDS
from dealer.orders import Played, Stint
from dealer.orders import Seat as DealerSeat
from histories.hands import open_blocks
from histories.recorder import Participant, Recorder
from holdem import deck, positions
from jobs import disk, leases
from jobs.leases import Lease
from submissions import code
from submissions.models import Player
from tables import people, seating
from tables.eligibility import unfit
from tables.models import Seat, Table
from tables.show import Show

POLL_SECONDS = 0.5
STINT_SECONDS = 0.9  # with its commit, a stint takes under a second


class Runner:
    def __init__(self, table_id: int, lease: Lease) -> None:
        self._row = Table.objects.filter(pk=table_id)
        self._lease = lease
        lease.renew(attempt=F("attempt") + 1)  # so that a deal that was cut short is never dealt again
        table = self._row.get()
        self._key = deck.derive(bytes(table.key), f"table {table.pk} attempt {table.attempt}")
        self._recorder = Recorder(table.game_id)
        self._show = Show(table, lease.renew)
        self._dealer: Dealer | None = None
        self._exits = contextlib.ExitStack()
        self._next_hand_at = 0.0
        people.void_hand(table)

    def run(self) -> None:
        with self._exits:
            while not leases.draining.is_set() and self.step():
                pass

    def step(self) -> bool:
        """Do what is due: see to the seats, and then play a stint or wait. False once the table is empty."""
        table = self._row.select_related("account").defer("showing", "key").get()
        seats = self._settle(table)
        if not seats:
            self._show.end()
            return False
        running = table.state == Table.State.OPEN or table.steps
        wait = self._next_hand_at - time.monotonic() if running and len(seats) > 1 else POLL_SECONDS
        if wait > 0 or disk.is_low():
            time.sleep(min(wait, POLL_SECONDS) if wait > 0 else POLL_SECONDS)
        else:
            self._play(table, seats)
        self._show.advance()
        return True

    def _settle(self, table: Table) -> list[Seat]:
        """Cash out whoever is leaving, rebuy for whoever may, and return the rest."""
        seats = list(table.taken.select_related("player__owner", "player__current").defer("view"))
        closing = table.state == Table.State.CLOSED
        if not table.account and not closing and any(_must_go(seat) or not seat.stack for seat in seats):
            self._lease.renew(state=Table.State.CLOSED)  # a practice match is over
            closing = True
        staying = []
        for seat in seats:
            if seat.stack and not closing and not _must_go(seat):
                staying.append(seat)
                continue
            with self._lease.commit():
                if not closing and not _must_go(seat) and seating.rebuy(seat):
                    staying.append(seat)
                else:
                    seating.stand(seat)
                    people.announce_end(seat)
        return staying

    def _play(self, table: Table, seats: list[Seat]) -> None:
        started = time.monotonic()
        if not (stint := self._plan(table, seats)):
            return
        if not self._dealer:
            self._dealer = self._exits.enter_context(Dealer())
            self._lease.on_loss = self._dealer.kill
        host = people.Host(stint.stakes, seats)
        played = self._dealer.play(stint, host.on_turn)
        self._commit(table, seats, stint, played, host)
        # From when it was due, so that small delays do not add up to a slower pace.
        due = self._next_hand_at if started - self._next_hand_at < POLL_SECONDS else started
        self._next_hand_at = due + (60 * played.hands / table.pace if table.pace else 0)
        if host.seats:
            self._next_hand_at = max(self._next_hand_at, time.monotonic() + host.pause)

    def _plan(self, table: Table, seats: list[Seat]) -> Stint | None:
        placed = []
        for seat in seats:
            player = seat.player
            try:
                program = code.program(player.current) if player.current else None
            except BadBotError as error:
                with self._lease.commit():
                    _bench(seat, str(error))
                return None
            placed.append(DealerSeat(str(player), program, seat.stack, str(player.pk), seat.reserve))
        hands = min(math.ceil(table.pace / 60), MAX_STINT_HANDS) if table.pace else MAX_STINT_HANDS
        if table.state == Table.State.PAUSED or any(seat.player.is_person for seat in seats):
            hands = 1
        button = positions.next_button([seat.number for seat in seats], table.button_seat, table.big_blind_seat)
        first = self._recorder.hands + 1
        return Stint(self._key, table.stakes, placed, first, hands, button, STINT_SECONDS, table.clock, table.buy_in)

    def _commit(self, table: Table, seats: list[Seat], stint: Stint, played: Played, host: people.Host) -> None:
        with self._lease.commit(**last_positions(seats, stint, played)):
            participants = [Participant(seat.player_id, seat.player.current_id, seat.number) for seat in seats]
            row = self._recorder.record(stint, participants, played)
            for seat, outcome in zip(seats, played.outcomes, strict=True):
                if (seat.stack, seat.reserve) != (outcome.stack, outcome.reserve):
                    Seat.objects.filter(pk=seat.pk).update(stack=outcome.stack, reserve=outcome.reserve)
                if outcome.benched:
                    _bench(seat, outcome.benched)
            if row and table.state == Table.State.PAUSED:
                self._row.filter(steps__gt=0).update(steps=F("steps") - 1)
        for block in open_blocks([row] if row else []):
            host.on_finish(block)
            self._show.consider(block)


def last_positions(seats: list[Seat], stint: Stint, played: Played) -> dict[str, int]:
    """The fields of a table's row from which its next button follows."""
    if not played.hands:
        return {}
    button = (stint.button + played.hands - 1) % len(seats)
    return {
        "button_seat": seats[button].number,
        "big_blind_seat": seats[positions.blinds(button, len(seats))[1]].number,
    }


def _must_go(seat: Seat) -> bool:
    return seat.leaving or bool(unfit(seat.player))


def _bench(seat: Seat, why: str) -> None:
    Seat.objects.filter(pk=seat.pk).update(leaving=True)
    if seat.player.owner and not seat.practice and not seat.player.is_person:
        # Unless a new Version has come meanwhile, which deserves its chance.
        Player.objects.filter(pk=seat.player_id, current=seat.player.current).update(benched=why)
