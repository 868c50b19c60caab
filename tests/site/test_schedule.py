import random
from datetime import time, timedelta

import pytest
from django.db.models import Sum

from histories.models import Summary
from tables import controls, listing, schedule
from tables.models import Room, ScheduleRow, Table
from tests.site import room

FORM = {"name": "Row", "weekdays": ["0"], "opens": "18:00", "closes": "22:00", "tables": 1, "limit": "nolimit"}
FORM |= {"small_blind": 1, "big_blind": 2, "ante": 0, "seats": 8, "buy_in": 200, "clock": 1000, "house_minimum": 4}


def open_at(clock, moment):
    clock.set(moment)
    room.tick()
    return Table.objects.filter(state="open").count()


def test_a_window_across_midnight_belongs_to_the_day_it_opens(clock):
    room.row(weekdays="4", opens=time(22), closes=time(2), tables=2)  # 5 March 2027 is a Friday
    moments = ["05T01:00", "05T21:59", "05T22:00", "06T01:59", "06T02:00", "06T23:00"]
    assert [open_at(clock, f"2027-03-{moment}Z") for moment in moments] == [0, 0, 2, 2, 0, 0]


def test_a_start_in_the_middle_of_a_window_opens_it(clock):
    room.row(weekdays="4", opens=time(22), closes=time(2))
    assert open_at(clock, "2027-03-06T01:00Z") == 1


@pytest.mark.parametrize(
    ("opens", "closes", "first", "hours"),
    [
        (time(1), time(4), "2027-03-28T00:00Z", 2),  # the clocks go forward at two
        (time(2, 30), time(5), "2027-03-28T01:30Z", 1.5),  # half past two never comes
        (time(1), time(4), "2027-10-30T23:00Z", 4),  # they go back at three
        (time(1), time(2, 30), "2027-10-30T23:00Z", 1.5),  # half past two comes twice
    ],
)
def test_a_window_keeps_to_the_wall_clock_when_clocks_change(clock, settings, opens, closes, first, hours):
    settings.TIME_ZONE = "Europe/Berlin"
    room.row(opens=opens, closes=closes)
    clock.set(first)
    start = clock.now
    opened = [open_at(clock, (start + timedelta(minutes=30 * step)).isoformat()) for step in range(-1, 12)]
    assert opened == [0] + [1] * int(2 * hours) + [0] * (12 - int(2 * hours))


def test_a_row_that_is_deleted_during_a_tick_opens_no_table(monkeypatch):
    room.row()
    windows = schedule.upcoming()
    ScheduleRow.objects.all().delete()
    monkeypatch.setattr(schedule, "upcoming", lambda: windows)
    schedule.apply()
    assert (len(windows), Table.objects.count()) == (1, 0)


def test_edits_reach_open_tables(clock):
    clock.set("2027-03-01T12:00Z")
    row = room.row(tables=3, seats=8)
    room.crowd(6), room.settle()
    row.tables, row.big_blind, row.seats = 2, 20, 3
    clock.advance(seconds=1), row.save(), room.settle(), room.settle()
    assert list(Table.objects.filter(state="open").values_list("big_blind", flat=True)) == [20, 20]
    assert [len(room.seated(table)) for table in Table.objects.order_by("copy")] == [3, 3, 0]
    row.delete(), room.settle()
    assert (room.seated(), Table.objects.filter(state="open").count()) == (set(), 0)
    room.assert_books_balance()


def test_an_admins_stop_holds_until_the_next_window(clock, admin):
    room.row(opens=time(9), closes=time(17))
    open_at(clock, "2027-03-01T10:00Z")
    controls.command_table(admin, Table.objects.get(), "stop")
    assert [open_at(clock, f"2027-03-{moment}Z") for moment in ("01T11:00", "02T10:00")] == [0, 1]


def test_a_closed_room_says_when_it_opens(clock):
    room.row(opens=time(9), closes=time(17))
    open_at(clock, "2027-03-01T18:00Z")
    assert listing.room()[0] == {"tables": [], "next_opening": "2027-03-02T09:00:00+00:00"}
    assert 'Opens <time datetime="2027-03-02T09:00:00+00:00"' in room.browser().get("/").text


def test_a_new_site_seats_an_uploaded_bot_unaided(alice):
    Room.objects.all().delete()
    schedule.set_up(demo=False)
    room.player(alice), room.settle()
    assert len(room.seated()) == 4
    ScheduleRow.objects.all().delete()
    schedule.set_up(demo=False)
    assert not ScheduleRow.objects.exists()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({}, None),
        ({"small_blind": 5}, "is below the small blind"),
        ({"buy_in": 1}, "must cover the big blind"),
        ({"seats": 11}, "less than or equal to 10"),
        ({"small_blind": "0.5", "big_blind": 1}, "enter 1/2"),
        ({"limit": "limit", "small_bet": 4, "big_bet": 2}, "a big bet that is no smaller"),
        ({"weekdays": []}, "required"),
        ({"big_blind": ""}, "required"),
    ],
)
def test_the_form_refuses_nonsense(admin, change, complaint):
    response = room.browser(admin).post("/admin/tables/schedulerow/add/", FORM | change)
    assert complaint in response.text if complaint else ScheduleRow.objects.get().weekdays == "0"


def test_a_simulated_week_keeps_its_hand_numbers_and_passes_the_audit(clock):
    rng = random.Random(1)
    clock.set("2027-03-01T00:30Z")
    room.row(name="Days", weekdays="01234", opens=time(9), closes=time(17), seats=3, house_minimum=3, buy_in=100)
    room.row(name="Nights", weekdays="45", opens=time(20), closes=time(3), seats=4, tables=2, buy_in=100)
    bots = room.crowd(5, "import random\ndef bet(s): return random.choice([-1, s.to_call, s.max_raise])", stop_loss=2)
    for _ in range(7 * 4):
        room.settle()
        for table in Table.objects.filter(state="open"):
            room.run(table, 8)
        owner = rng.choice(bots).owner
        if rng.random() < 0.3:
            room.set_balance(owner, 0)
        room.browser(owner).post("/dashboard/refill/")
        clock.advance(hours=6)
    room.settle()
    days = Table.objects.get(name="Days")
    assert [hand.number for hand in room.played(days)] == list(
        range(1, days.game.hands + 1)
    )  # stop-losses may end a day
    assert Summary.objects.filter(game=days.game).values("day").distinct().count() == 5
    assert (room.seated(), Summary.objects.aggregate(net=Sum("net"))["net"]) == (set(), 0)
    room.assert_books_balance()
