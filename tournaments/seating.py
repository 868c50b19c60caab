"""A freezeout's tables and seats. All of this runs in its task's transactions."""

import random
from collections import defaultdict

from histories.models import Game
from holdem import deck, freezeout
from tables import people
from tables.models import Seat, Table
from tournaments import entrants, organising
from tournaments.models import Entry, Event


def alias(event: Event, entry: Entry) -> str:
    """The same all through the event, so that a bot can learn an opponent but not know a friend."""
    return f"player-{deck.derive(bytes(event.key), f'alias {entry.pk}').hex()[:10]}"


def tables(event: Event) -> dict[Table, list[Seat]]:
    seated = defaultdict(list)
    for seat in event.seats().select_related("table", "player__owner").defer("view"):
        seated[seat.table].append(seat)
    return seated


def draw(event: Event) -> bool:
    """Seat everyone at random. False while some are still at cash tables, which the lobby is seeing to."""
    if event.games.exists():
        return True
    entries = entrants.contenders(event)
    if Seat.objects.filter(player__in=[entry.player for entry in entries], practice=False).exists():
        return False
    random.shuffle(entries)
    count = freezeout.tables_needed(len(entries))
    for index in range(count):
        name = f"{event}, table {index + 1}"
        game = Game.objects.create(
            kind=Game.Kind.TOURNAMENT, title=name, hidden=event.hidden, page=event.get_absolute_url()
        )
        event.games.add(game)
        rules = {"limit": event.limit, "small_blind": event.stakes.small_blind, "big_blind": event.stakes.big_blind}
        table = Table(name=name[-70:], game=game, lobby=False, seats=freezeout.TABLE_SIZE, **rules)
        table.save()
        for number, entry in enumerate(entries[index::count], 1):
            table.taken.create(number=number, player=entry.player, stack=event.stack)
        if count == 1:
            _make_final(event, table)
    return True


def rearrange(event: Event, rng: random.Random) -> int:
    """Remove the busted and the disqualified, and balance the tables. Returns how many are left."""
    seated = tables(event)
    disqualified = set(event.entries.exclude(disqualified="").values_list("player", flat=True))
    for seats in seated.values():
        for seat in [seat for seat in seats if not seat.stack or seat.player_id in disqualified]:
            seats.remove(seat)
            people.announce_end(seat)
            Seat.objects.filter(pk=seat.pk).delete()
            if not event.hidden:
                organising.release(event, player=seat.player_id)
    balanced = dict(zip(seated, freezeout.balance(list(seated.values()), rng), strict=True))
    for table, seats in balanced.items():
        for seat in seats:
            if seat.table_id != table.pk:
                _move(seat, table, rng)
        if not seats:
            Table.objects.filter(pk=table.pk).update(state=Table.State.CLOSED, showing=None)
    if len(remaining := [table for table, seats in balanced.items() if seats]) == 1 and not event.final_table_id:
        _make_final(event, remaining[0])
    return sum(map(len, balanced.values()))


def _move(seat: Seat, table: Table, rng: random.Random) -> None:
    free = set(range(1, freezeout.TABLE_SIZE + 1)) - set(table.taken.values_list("number", flat=True))
    people.announce_end(seat, moved_to=table)
    Seat.objects.filter(pk=seat.pk).update(table=table, number=rng.choice(sorted(free)), view=None)


def _make_final(event: Event, table: Table) -> None:
    event.final_table, event.final_from = table, Game.objects.get(pk=table.game_id).hands + 1
    event.save(update_fields=["final_table", "final_from"])
    Table.objects.filter(pk=table.pk).update(name=f"{event}, final table"[-70:])


def close(event: Event) -> None:
    for seats in tables(event).values():
        for seat in seats:
            people.announce_end(seat)
    event.seats().delete()
    Table.objects.filter(game__in=event.games.all()).update(state=Table.State.CLOSED, showing=None)
