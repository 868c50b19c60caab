"""A table's task: stints, leases and what is stored."""

import threading
import time
from itertools import pairwise

import pytest
from django.db.models import F

from histories.models import Block, Sitting, Summary
from holdem import blocks
from jobs import leases
from submissions import versions
from submissions.models import Player
from tables import runner, tasks
from tables.models import Seat, Table
from tests.site import room


@pytest.fixture
def table(alice, bob):
    room.player(alice), room.player(bob)
    table = room.table()
    room.tick()
    return table


def test_hands_are_stored_with_every_card_move_and_time(table):
    room.run(table, 20)
    hands = room.played(table)
    assert [hand.number for hand in hands] == list(range(1, 21))
    assert all(len(hand.record.cards) == 9 and len(hand.record.moves) == len(hand.record.micros) == 8 for hand in hands)
    assert all(later.record.stacks == earlier.record.finishing_stacks for earlier, later in pairwise(hands))
    assert [seat.stack for seat in table.taken.all()] == hands[-1].record.finishing_stacks
    assert Summary.objects.get(player__name="alice").hands == 20
    room.assert_books_balance()


def test_a_restart_carries_on_with_the_numbers_and_the_button(table):
    for _ in range(3):
        room.run(table, 3)
    assert [hand.record.button for hand in room.played(table)] == [0, 1] * 4 + [0]


def test_a_deal_that_was_cut_short_is_never_dealt_again(table, monkeypatch):
    lost = []

    def die(self, table, seats, stint, played, host):
        lost.append(played.block)
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(runner.Runner, "_commit", die)
        with pytest.raises(OSError):  # noqa: PT011
            room.run(table, 1)
    room.run(table, 1)
    assert blocks.unpack(lost[0]).record(0).cards != room.played(table)[0].record.cards


def test_a_worker_that_lost_its_lease_writes_nothing(table, monkeypatch):
    commit = runner.Runner._commit

    def overtaken(*arguments):
        Table.objects.update(lease="another worker")
        commit(*arguments)

    monkeypatch.setattr(runner.Runner, "_commit", overtaken)
    room.run(table, 5)
    assert (table.game.hands, Block.objects.count(), Sitting.objects.count(), table.lease) == (
        0,
        0,
        0,
        "another worker",
    )
    room.assert_books_balance()


def test_a_task_that_is_delivered_twice_runs_once(table):
    ran = []
    leases.work_on(Table.objects.all(), table.pk, lambda _: leases.work_on(Table.objects.all(), table.pk, ran.append))
    assert ran == []


def test_the_tick_enqueues_a_table_whose_lease_ran_out_and_no_other(table):
    woken = []
    leases.work_on(Table.objects.all(), table.pk, lambda _: leases.wake(Table.objects.all(), woken.append))
    assert woken == []
    Table.objects.update(lease="dead", lease_ends=leases.LONG_AGO)
    for _ in range(2):
        leases.wake(Table.objects.all(), woken.append)
    assert woken == [table.pk]


def test_a_lease_is_renewed_while_a_job_is_busy(table, monkeypatch):
    monkeypatch.setattr(leases, "RENEWAL_SECONDS", 0.01)
    ends = []

    def job(lease):
        while len(set(ends)) < 3:
            ends.append(Table.objects.get().lease_ends)
            assert len(ends) < 5000
            time.sleep(0.005)

    leases.work_on(Table.objects.all(), table.pk, job)
    assert ends == sorted(ends)


def test_a_seated_player_switches_to_a_new_version_between_stints(table, alice):
    room.run(table, 2)
    room.player(alice, room.FOLDER)
    room.run(table, 2)
    sittings = Sitting.objects.filter(player__owner=alice).values_list("version__number", "first_hand", "last_hand")
    assert list(sittings.order_by("pk")) == [(1, 1, 2), (2, 3, 4)]


def test_a_bot_stays_alive_from_stint_to_stint(alice, bob):
    (
        room.player(alice, "turns = []\ndef bet(s):\n turns.append(1)\n print(len(turns))\n return s.to_call"),
        room.player(bob),
    )
    table = room.table(pace=60)
    room.tick(), room.run(table, 3)
    page = room.browser(alice).get(f"/hands/{table.pk}/3/")
    assert Block.objects.count() == 3
    assert '<pre tabindex="0">12\n</pre>' in page.text


def test_a_benched_bot_leaves_until_a_click_brings_it_back(table, alice):
    bot = room.player(alice, "import os\ndef bet(state): os._exit(7)")
    room.run(table, 10), room.settle()
    assert room.seated() == {"bob"}
    assert "exited with status 7" in room.browser(alice).get("/dashboard/").text
    assert "× 3" in room.browser(alice).get(f"/players/{bot.pk}/log/").text  # noqa: RUF001
    room.browser(alice).post(f"/players/{bot.pk}/unbench/")
    room.settle()
    assert room.seated() == {"alice", "bob"}
    room.assert_books_balance()


def test_a_deleted_version_never_runs_again_and_its_hands_remain(table, alice):
    room.run(table, 2)
    versions.delete(Player.objects.get(owner=alice).current)
    room.run(table, 2), tasks.tidy()
    assert (room.seated(), table.game.hands) == ({"bob"}, 2)
    assert "alice" in room.browser().get(f"/hands/{table.pk}/2/").text


def test_tables_pause_when_the_disk_is_nearly_full(table, settings):
    settings.MIN_FREE_MEGABYTES = 10**12
    room.run(table, 2)
    assert table.game.hands == 0


def test_house_bots_rebuy_without_ending_the_stint(alice):
    table = room.table(house_minimum=5, house_alone=True, buy_in=30)
    room.tick(), room.run(table, 60)
    assert Seat.objects.filter(reserve__lt=3000).exists()
    assert Block.objects.count() < 10
    room.assert_books_balance()


def test_closing_cashes_everyone_out_and_ends_the_task(table, alice, bob):
    task = threading.Thread(target=tasks.run_table, args=[table.pk])
    task.start()
    while not Block.objects.exists():
        assert task.is_alive()
        time.sleep(0.02)
    Table.objects.update(state=Table.State.CLOSED)
    task.join(30)
    assert (task.is_alive(), room.seated(), room.balance(alice) + room.balance(bob)) == (False, set(), 100_000)
    room.assert_books_balance()


def test_a_fast_table_shows_one_hand_at_a_time_and_counts_the_rest(table):
    room.run(table, 50)
    first = table.showing["number"]
    room.run(table, 50)
    assert table.showing["skipped"] == table.showing["number"] - first - 1 > 20


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda: Block.objects.order_by("pk")[1].delete(), "hands 3 to 4 are missing"),
        (lambda: Block.objects.order_by("pk").last().delete(), "hands 5 to 6 are missing"),
        (lambda: Block.objects.filter(first_hand=3).update(first_hand=2), "hands 2 to 2 are repeated"),
        (
            lambda: Seat.objects.filter(number=Seat.objects.first().number).update(stack=F("stack") + 1),
            "bankrolls come to",
        ),
        (lambda: room.credits.Account.objects.filter(user__username="bob").update(balance=1), "bob has 1 credits"),
    ],
)
def test_the_audit_finds_tampering(table, tamper, complaint):
    for _ in range(3):
        room.run(table, 2)
    tamper()
    assert any(complaint in problem for problem in room.audit.run()[0])


def test_retention_drops_old_hands_and_keeps_their_statistics(table, clock, settings):
    room.run(table, 4)
    clock.advance(days=3), room.run(table, 2)
    tasks.tidy()
    assert len(room.played(table)) == 6
    settings.KEEP_HANDS_DAYS = 2
    tasks.tidy()
    assert [hand.number for hand in room.played(table)] == [5, 6]
    assert room.api().get("/api/statistics?user=alice").json()["hands"] == 6
    assert room.browser().get(f"/hands/{table.pk}/4/").status_code == 404
    room.assert_books_balance()
