from concurrent.futures import ThreadPoolExecutor
from datetime import time

import pytest
from django.db import IntegrityError, connection

from accounts import ledger
from accounts.errors import RefusedError
from accounts.models import Account, AppendOnlyError, Transfer
from tables import credits
from tests.site import room


def test_the_grant_is_fifty_of_the_smallest_buy_ins_once(alice):
    room.row(buy_in=200), room.row(buy_in=900)
    assert (room.balance(alice), room.balance(alice), ledger.mint().balance) == (10_000, 10_000, -10_000)


def test_no_balance_goes_below_zero(alice):
    with pytest.raises(RefusedError, match="has 50,000 credits"):
        ledger.adjust(credits.account_of(alice), -50_001, "too much")
    with pytest.raises(IntegrityError):
        Account.objects.filter(user=alice).update(balance=-1)


def test_the_ledger_is_append_only(alice):
    room.balance(alice)
    entry = Transfer.objects.get()
    for change in (entry.save, entry.delete, Transfer.objects.all().delete, Transfer.objects.all().update):
        with pytest.raises(AppendOnlyError):
            change()


def test_chips_in_play_count_against_a_refill(alice):
    room.table(), room.player(alice), room.settle(), room.set_balance(alice, 0)
    with pytest.raises(RefusedError, match=r"less than a buy-in \(1,000\)"):
        credits.refill(alice)


def test_a_refill_pays_once_a_calendar_day_in_the_sites_time_zone(alice, clock, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    clock.set("2027-03-01T23:50+09:00")
    room.set_balance(alice, 999)
    assert credits.refill(alice) == 20_000
    room.set_balance(alice, 0)
    page = room.browser(alice).get("/dashboard/").text
    assert "You have had today&#x27;s refill." in page
    assert "2027-03-02T00:00:00+09:00" in page
    clock.advance(minutes=11)
    assert credits.refill(alice) == 20_000


def test_on_a_closed_day_empty_is_judged_by_the_next_open_day(alice, clock):
    clock.set("2027-03-01T12:00Z")  # a Monday
    room.row(weekdays="2", buy_in=500), room.row(weekdays="4", buy_in=100)
    assert credits.funds(alice).refill == 20 * 500
    room.row(weekdays="0", opens=time(8), closes=time(9), buy_in=700)  # over for today, but today's
    assert credits.funds(alice).refill == 20 * 700


def test_fifty_simultaneous_clicks_pay_once(alice):
    room.set_balance(alice, 0)
    browsers = [room.browser(alice) for _ in range(50)]

    def click(browser):
        try:
            return browser.post("/dashboard/refill/").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(50) as pool:
        assert sorted(pool.map(click, browsers)) == [302] + [400] * 49
    assert room.balance(alice) == 20_000


def test_a_refill_puts_players_back_in_the_lobby(alice, bob):
    room.player(alice, room.FOLDER, stop_loss=1), room.player(bob, room.SHOVER, stop_loss=999)
    table = room.table(buy_in=20)
    room.settle()
    while "alice" in room.seated():
        room.run(table, 20), room.settle()
    room.set_balance(alice, 0)
    assert room.api(alice).post("/api/refill").status_code == 200
    room.settle()
    assert "alice" in room.seated()
