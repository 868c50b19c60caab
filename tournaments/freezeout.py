"""Running a freezeout: each round its tables play one hand side by side, and one transaction stores them all."""

import contextlib
import random
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.db import connection
from django.db.models import F

from dealer.client import Dealer
from dealer.orders import Played, Stint
from dealer.orders import Seat as DealerSeat
from histories.hands import open_blocks
from histories.models import Block
from histories.recorder import Participant, Recorder
from holdem import deck, freezeout, positions
from jobs import disk, leases
from jobs.leases import Lease
from tables import people, runner
from tables.models import Seat, Table
from tables.show import Show
from tournaments import entrants, organising, seating
from tournaments.models import Entry, Event


class Running(NamedTuple):
    """What a table keeps from round to round."""

    dealer: Dealer
    recorder: Recorder
    show: Show


class Hand(NamedTuple):
    table: Table
    seats: list[Seat]
    stint: Stint
    host: people.Host


class Freezeout:
    def __init__(self, event_id: int, lease: Lease) -> None:
        lease.renew(attempt=F("attempt") + 1)  # so that a deal that was cut short is never dealt again
        self._lease = lease
        self._event = Event.objects.get(pk=event_id)
        self._running: dict[int, Running] = {}
        self._next_round_at = 0.0
        self._pool = ThreadPoolExecutor(freezeout.tables_needed(self._event.entries.count()) or 1)
        lease.on_loss = self._kill_dealers
        for table in seating.tables(self._event):
            people.void_hand(table)

    def run(self) -> None:
        with contextlib.closing(self):
            while not leases.draining.is_set() and self.step():
                pass

    def close(self) -> None:
        self._kill_dealers()
        self._pool.shutdown()
        while self._running:
            self._running.popitem()[1].dealer.__exit__(None)

    def _kill_dealers(self) -> None:
        for running in list(self._running.values()):
            running.dealer.kill()

    def step(self) -> bool:
        """Play a round or wait. False once it is over."""
        event = self._event
        event.refresh_from_db()
        if event.state not in (Event.State.RUNNING, Event.State.PAUSED):
            with self._lease.commit():
                seating.close(event)
            return False
        wait = self._next_round_at - time.monotonic() if event.state == Event.State.RUNNING else runner.POLL_SECONDS
        if wait > 0 or disk.is_low() or not (event.rounds or self._seat_everyone()):
            time.sleep(min(wait, runner.POLL_SECONDS) if wait > 0 else runner.POLL_SECONDS)
        else:
            self._play_round()
        for running in self._running.values():
            if not event.hidden:
                running.show.advance()
        return True

    def _seat_everyone(self) -> bool:
        with self._lease.commit():
            return seating.draw(self._event)

    def _play_round(self) -> None:
        event, started = self._event, time.monotonic()
        entries = {entry.player_id: entry for entry in entrants.entries(event).select_related("version__player__owner")}
        seated = seating.tables(event)
        if any(entries[seat.player_id].disqualified for seats in seated.values() for seat in seats):
            with self._lease.commit():
                if self._goes_on():
                    self._rearrange()
            return
        hands = [self._plan(table, seats, entries) for table, seats in seated.items() if len(seats) > 1]
        results = list(self._pool.map(self._play, hands))
        with self._lease.commit():
            if not self._goes_on():
                return
            event.rounds += 1
            if event.rounds >= event.level_ends:
                event.level, event.level_ends = event.level + 1, event.rounds + event.level_hands
            event.save(update_fields=["rounds", "level", "level_ends"])
            rows = [self._store(hand, played, entries) for hand, played in zip(hands, results, strict=True)]
            for hand, block in zip(hands, blocks := list(open_blocks(rows)), strict=True):
                hand.host.on_finish(block)
            self._rearrange()
        for hand, block in zip(hands, blocks, strict=True):
            show = self._running[hand.table.pk].show
            if event.state == Event.State.FINISHED:
                show.clear_the_stage()
            show.consider(block)
        for broken in self._running.keys() - {hand.table.pk for hand in hands}:
            self._running.pop(broken).dealer.__exit__(None)
        pause = max((hand.host.pause for hand in hands), default=0)
        gap = 60 / event.pace if event.pace and not event.hidden else 0  # the pace is for spectators
        self._next_round_at = max(started + gap, time.monotonic() + pause)

    def _goes_on(self) -> bool:
        """First in a commit: the organiser may have acted meanwhile, and now has to wait for us."""
        self._event.refresh_from_db()
        return self._event.state != Event.State.CANCELLED

    def _rearrange(self) -> None:
        if seating.rearrange(self._event, random.Random()) < 2:
            seating.close(self._event)
            organising.finish(self._event)

    def _label(self, table: Table) -> str:
        return f"table {table.pk} attempt {self._event.attempt}"

    def _plan(self, table: Table, seats: list[Seat], entries: dict[int, Entry]) -> Hand:
        event = self._event
        if table.pk not in self._running:  # on this thread, since a dealer dies with the thread that started it
            show = Show(table, Table.objects.filter(pk=table.pk).update)
            self._running[table.pk] = Running(Dealer(), Recorder(table.game_id), show)
        placed = []
        for seat in seats:
            entry = entries[seat.player_id]
            program = entrants.program(entry.version) if entry.version else None
            placed.append(DealerSeat(seating.alias(event, entry), program, seat.stack, str(seat.player_id)))
        button = positions.next_button([seat.number for seat in seats], table.button_seat, table.big_blind_seat)
        key, number = deck.derive(bytes(event.key), self._label(table)), self._running[table.pk].recorder.hands + 1
        stint = Stint(key, event.stakes, placed, number, 1, button, clock_ms=event.clock)
        return Hand(table, seats, stint, people.Host(event.stakes, seats))

    def _play(self, hand: Hand) -> Played:
        try:
            return self._running[hand.table.pk].dealer.play(hand.stint, hand.host.on_turn)
        finally:
            connection.close()  # which a person's turns have opened on this thread

    def _store(self, hand: Hand, played: Played, entries: dict[int, Entry]) -> Block:
        table, seats, stint, _ = hand
        blinds = {name: getattr(stint.stakes, name) for name in ("small_blind", "big_blind", "ante")}
        Table.objects.filter(pk=table.pk).update(**runner.last_positions(seats, stint, played), **blinds)
        participants = [
            Participant(seat.player_id, entries[seat.player_id].version_id, seat.number, placed.name)
            for seat, placed in zip(seats, stint.seats, strict=True)
        ]
        row = self._running[table.pk].recorder.record(stint, participants, played, self._label(table))
        for seat, outcome in zip(seats, played.outcomes, strict=True):
            if net := outcome.tally.counts["net"]:
                Seat.objects.filter(pk=seat.pk).update(stack=seat.stack + net)
            if seat.stack + net == 0:
                Entry.objects.filter(pk=entries[seat.player_id].pk).update(
                    bust_round=self._event.rounds, bust_stack=seat.stack
                )
            if outcome.benched and seat.player.is_person:
                Seat.objects.filter(pk=seat.pk).update(leaving=True)  # from now on they fold at once
        assert row
        return row
