import random
from collections import Counter

import pytest
from django.db import IntegrityError

from accounts import teams
from accounts.models import Transfer, User
from tables import credits, seating
from tables.models import Seat
from tables.placement import Guest, Venue, place
from tests.site import room


def why(owner):
    return room.browser(owner).get("/dashboard/").text


def bust(player):
    """Move the Player's stack to an opponent, by playing."""
    table = player.seats.get().table
    for _ in range(200):
        if not Seat.objects.filter(player=player).exists():
            return
        room.run(table, 50)
    raise AssertionError("it never left")


def test_a_buy_in_moves_credits_to_the_bankroll_and_leaving_moves_them_back(alice):
    bot, _ = room.player(alice), room.table()
    room.settle()
    assert credits.funds(alice)[:2] == (49_000, 1000)
    room.browser(alice).post(f"/players/{bot.pk}/settings/", {"stop_loss": 5})
    room.settle()
    assert credits.funds(alice)[:2] == (50_000, 0)
    assert "It is set to sit out." in why(alice)
    assert "Cash-out" in room.browser(alice).get("/dashboard/statement/").text


def test_house_bots_fill_up_to_the_minimum_and_make_room(alice, bob):
    table = room.table(seats=3, house_minimum=3)
    room.settle()
    assert room.seated() == set()
    room.player(alice), room.settle()
    assert len(room.seated(table)) == 3
    room.player(bob), room.settle()
    assert len(room.seated(table) - {"alice", "bob"}) == 1
    room.assert_books_balance()


def test_by_default_a_player_sits_at_the_lowest_stakes(alice, bob):
    high, low = room.table(small_blind=25, big_blind=50), room.table()
    room.player(alice), room.player(bob, stakes=["25/50"]), room.player(room.user("carol"), limits=["limit"])
    room.settle()
    assert (room.seated(low), room.seated(high)) == ({"alice"}, {"bob"})
    assert "No open table has the stakes and limits" in why(User.objects.get(username="carol"))


def test_the_database_refuses_a_second_seat(alice):
    bot = room.player(alice)
    seating.sit(bot, room.table(), 1, 1000)
    with pytest.raises(IntegrityError):
        seating.sit(bot, room.table(), 1, 1000)
    assert room.balance(alice) == 49_000


def test_players_with_an_insider_in_common_never_share_a_table(alice, bob):
    table, carol = room.table(), room.user("carol")
    room.player(alice), room.player(alice, name="second"), room.player(bob)
    room.settle()
    assert len(room.seated(table)) == 2
    assert "has a Player of yours or of a teammate" in why(alice)
    teams.join(alice, carol), teams.join(bob, carol)
    room.settle()
    assert len(room.seated(table)) == 1


def test_an_admins_players_may_share_a_table(admin):
    room.table(), room.player(admin), room.player(admin, name="second"), room.settle()
    assert len(room.seated()) == 2


def test_tables_are_filled_rather_than_spread_thin():
    tables = [room.table(seats=6) for _ in range(4)]
    room.crowd(7), room.settle()
    assert sorted(len(room.seated(table)) for table in tables) == [0, 0, 3, 4]


def test_when_seats_are_short_everyone_gets_the_same_number_of_turns(clock, monkeypatch):
    monkeypatch.setattr(room.timezone, "now", lambda: clock.advance(microseconds=1) or clock.now)
    room.table(seats=3), room.crowd(5)
    turns = Counter()
    for _ in range(5):
        room.settle()
        turns.update(room.seated())
        clock.advance(minutes=16)
    assert list(turns.values()) == [3] * 5
    room.assert_books_balance()


def test_opponents_and_seats_are_reshuffled(clock):
    room.table(seats=3), room.table(seats=3), room.crowd(6)
    groups, seats = set(), set()
    for _ in range(8):
        room.settle()
        seat = Seat.objects.get(player__name="user0")
        groups.add(frozenset(room.seated(seat.table))), seats.add(seat.number)
        clock.advance(minutes=16)
    assert len(groups) > 1
    assert len(seats) > 1


def test_placement_never_overfills_or_mixes_insiders_and_leaves_nobody_out_needlessly():
    for seed in range(500):
        rng = random.Random(seed)
        venues = [Venue(rng.randint(0, 5), rng.randint(0, 3), frozenset(rng.sample(range(30), 2))) for _ in range(4)]
        queue = [Guest(rng.sample(range(4), rng.randint(0, 4)), frozenset(rng.sample(range(30), 2))) for _ in range(15)]
        placed = place(venues, queue, rng)
        for table, venue in enumerate(venues):
            guests = [queue[guest] for guest, at in placed.items() if at == table]
            insiders = [user for each in (venue, *guests) for user in each.insiders]
            assert len(guests) <= venue.free
            assert len(insiders) == len(set(insiders))
            assert all(table in guest.tables for guest in guests)
        if any(venues[table].free and not venues[table].insiders & queue[0].insiders for table in queue[0].tables):
            assert 0 in placed


def test_a_player_rebuys_up_to_five_buy_ins_a_day(alice, bob, clock):
    loser, _ = (
        room.player(alice, room.FOLDER),
        room.player(bob, "def bet(s): return s.min_raise or s.to_call", stop_loss=999),
    )
    room.table(buy_in=40), room.set_balance(alice, 10_000), room.settle()
    bust(loser), room.settle()
    assert 200 - 10 < 10_000 - room.balance(alice) <= 200
    assert "daily stop-loss" in why(alice)
    clock.advance(days=1), room.settle()
    assert "alice" in room.seated()
    room.assert_books_balance()


def test_a_player_that_may_not_rebuy_stays_out_after_busting(alice, bob):
    loser, _ = room.player(alice, room.FOLDER, rebuys=False), room.player(bob, room.SHOVER, stop_loss=999)
    room.table(buy_in=40), room.settle()
    bust(loser), room.settle()
    assert Transfer.objects.filter(player_id=loser.pk, reason="buy_in").count() == 1
    assert "set not to rebuy" in why(alice)


def test_a_player_waits_for_funds_and_says_so(alice):
    room.table(), room.player(alice), room.set_balance(alice, 999), room.settle()
    assert room.seated() == set()
    assert "has 999 credits, and the buy-in is 1,000" in why(alice)


def test_one_balance_does_not_buy_two_seats(alice):
    room.table(), room.table(), room.player(alice), room.player(alice, name="second"), room.set_balance(alice, 1500)
    room.settle()
    assert (len(room.seated()), room.balance(alice)) == (1, 500)


def test_a_closed_room_is_a_reason(alice):
    room.player(alice)
    assert "The room is closed." in why(alice)
