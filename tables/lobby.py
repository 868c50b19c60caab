"""The lobby: once a second it stands up whoever must go, and seats whoever is waiting."""

import random
from collections import Counter
from datetime import timedelta

from django.utils import timezone

from dealer.house import NAMES as HOUSE_BOTS
from jobs.leases import LONG_AGO, Lease
from submissions import house
from submissions.models import PERSON_NAME, Player
from tables import assignments, seating
from tables.eligibility import Facts, unfit
from tables.floor import Floor
from tables.models import Room, Standing, Table
from tables.placement import Guest, Venue, place

REGROUPING = timedelta(seconds=5)  # the longest that a reshuffle waits for a slow hand to end


class Lobby:
    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._floor = Floor()
        self._facts = Facts()
        self._promised: Counter[int] = Counter()  # by table: seats that are being freed for someone
        self._expected: set[int | None] = set()  # Players on their way to a table that an admin chose

    def run(self) -> None:
        for table in self._floor.tables:
            self._evict(table)
        for command in assignments.carry_out(self._lease, self._floor, self._facts):
            self._promised[command.table_id or 0] += 1
            self._expected.add(command.player_id)
        if not self._is_reshuffling():
            self._seat_the_waiting()
            for table in self._floor.tables:
                self._balance_house_bots(table)

    def _evict(self, table: Table) -> None:
        facts, seen = self._facts, frozenset[int]()
        for seat in self._floor.staying(table):
            player = seat.player
            unwanted = facts.unwilling(player) or (player.owner and facts.declines(player, table))
            if unwanted or unfit(player) or seat.number > table.seats or seen & facts.insiders(player):
                self._floor.ask_to_leave([seat])
            else:
                seen |= facts.insiders(player)

    def _is_reshuffling(self) -> bool:
        """At the end of a turn everyone stands up, and is seated again once the others are free too."""
        room, floor, now = Room.get(), self._floor, timezone.now()
        seats = [seat for table in floor.public for seat in floor.seats[table.pk]]
        if now >= room.reshuffled + timedelta(minutes=room.turn_minutes):
            self._lease.renew(reshuffled=now)
            room.reshuffled = now
            floor.ask_to_leave(seat for seat in seats if not seat.assigned)
        return now < room.reshuffled + REGROUPING and any(seat.leaving for seat in seats)

    def _queue(self) -> list[Player]:
        """Whoever has waited longest since their last turn comes first."""
        facts = self._facts
        players = Player.objects.filter(retired=False, owner__is_active=True).exclude(current=None)
        waiting = [
            player
            for player in players.exclude(name=PERSON_NAME).select_related("owner")
            if player.pk not in self._floor.seat_of and player.pk not in self._expected and not facts.is_away(player)
        ]
        return sorted(waiting, key=lambda player: (facts.standing(player).last_turn or LONG_AGO, player.pk))

    def _venue(self, table: Table) -> Venue:
        floor = self._floor
        fixed = [seat for seat in floor.staying(table) if seat.player.owner or seat.assigned]
        insiders = frozenset[int]().union(*(self._facts.insiders(seat.player) for seat in floor.seats[table.pk]))
        free = max(0, table.seats - len(fixed) - self._promised[table.pk])
        return Venue(free, len(fixed), insiders, appeal=len(floor.seats[table.pk]) + table.house_alone)

    def _seat_the_waiting(self) -> None:
        facts = self._facts
        tables = self._floor.public
        venues = [self._venue(table) for table in tables]
        indexes = {table.pk: index for index, table in enumerate(tables) if venues[index].free}
        if not indexes:
            return
        queue, guests = self._queue(), []
        for player in queue:
            wanted = [table for table in facts.wanted_tables(player, tables) if table.pk in indexes]
            possible = [indexes[table.pk] for table in wanted if not facts.cannot_buy_in(player, table)]
            guests.append(Guest(possible, facts.insiders(player)))
        for guest, venue in sorted(place(venues, guests, random.Random()).items()):
            self._seat(queue[guest], tables[venue])

    def _seat(self, player: Player, table: Table) -> None:
        floor, facts = self._floor, self._facts
        if facts.cannot_buy_in(player, table):  # its owner's other Player has just taken the credits
            return
        free = floor.free_numbers(table)
        if len(free) <= self._promised[table.pk]:
            self._promised[table.pk] += 1
            leaving = len(floor.seats[table.pk]) - len(floor.staying(table))
            if len(free) + leaving < self._promised[table.pk]:
                floor.ask_to_leave(floor.fillers(table)[-1:])
            return
        with self._lease.commit():
            floor.add(seat := seating.sit(player, table, free[0], facts.buy_in(player, table)))
            Standing.objects.update_or_create(player=player, defaults={"last_turn": timezone.now()})
        facts.balances[player.owner_id] -= seat.stack

    def _balance_house_bots(self, table: Table) -> None:
        floor = self._floor
        fillers = floor.fillers(table)
        others = len(floor.staying(table)) - len(fillers) + self._promised[table.pk]
        wanted = max(0, min(table.house_minimum, table.seats) - others) if others or table.house_alone else 0
        floor.ask_to_leave(fillers[wanted:])
        if not self._promised[table.pk]:
            for number in floor.free_numbers(table)[: max(0, wanted - len(fillers))]:
                with self._lease.commit():
                    if player := self._spare_house_bot(table):
                        floor.add(seating.sit(player, table, number, table.buy_in))

    def _spare_house_bot(self, table: Table) -> Player | None:
        """One of a kind that the table has fewest of. An admin's benching of any copy keeps its kind out."""
        copies = list(Player.objects.filter(owner=None).order_by("pk"))
        present = Counter(seat.player.house_bot for seat in self._floor.staying(table))
        kinds = list(set(HOUSE_BOTS) - {player.house_bot for player in copies if player.barred})
        if not kinds:
            return None
        kind = min(random.sample(kinds, len(kinds)), key=lambda kind: present[kind])
        facts, busy = self._facts, self._floor.seat_of.keys() | self._expected
        free = (
            player
            for player in copies
            if player.pk not in busy and not (facts.unwilling(player) or facts.is_away(player))
        )
        return next((player for player in free if player.house_bot == kind), None) or house.new_copy(kind)


def why_not_seated(player: Player, floor: Floor, facts: Facts) -> str:
    """For the owner of a Player that has no seat."""
    if why := unfit(player) or facts.unwilling(player):
        return why
    if facts.is_away(player):
        return "An admin unseated it. It returns to the lobby within ten minutes."
    if not floor.public:
        return "The room is closed."
    if not (wanted := facts.wanted_tables(player, floor.public)):
        return "No open table has the stakes and limits that it is set to play."
    if not (possible := [table for table in wanted if not facts.cannot_buy_in(player, table)]):
        return facts.cannot_buy_in(player, wanted[0])
    mine = facts.insiders(player)
    if all(any(mine & facts.insiders(seat.player) for seat in floor.seats[table.pk]) for table in possible):
        return "Each table that it could join has a Player of yours or of a teammate's. They take turns."
    return "It is waiting for a seat. When seats are short, Players take turns."
