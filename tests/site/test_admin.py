import re

import pytest
from django.contrib import admin as django_admin
from django.contrib.auth.models import Permission
from django.urls import reverse

from submissions import tasks
from submissions.models import Player, Version
from tables.models import Command, Seat, Table
from tests.site import room


@pytest.fixture
def act(admin):
    def run(action, *rows, **fields):
        url = reverse(f"admin:{rows[0]._meta.app_label}_{rows[0]._meta.model_name}_changelist")
        data = {"action": action, "_selected_action": [row.pk for row in rows], "confirmed": "yes"} | fields
        return " ".join(map(str, room.browser(admin).post(url, data, follow=True).context["messages"]))

    return run


def test_an_admin_assigns_moves_and_unseats(act, alice):
    first, second = room.table(lobby=False), room.table(lobby=False, big_blind=50)
    bot = room.player(alice)
    act("assign", bot, table=first.pk, seat=3), room.settle()
    assert Seat.objects.values_list("table", "number").get() == (first.pk, 3)
    act("assign", bot, table=second.pk), room.settle()
    assert room.seated(second) == {"alice"}
    room.table(), act("unseat", bot), room.settle()
    assert room.seated() == set()
    assert list(Command.objects.values_list("status", flat=True)) == ["done"] * 3
    room.assert_books_balance()


def test_a_house_bot_gives_up_the_seat_that_an_admin_wants(act, alice):
    table = room.table(seats=2, house_minimum=2, house_alone=True, lobby=False)
    room.settle(), act("assign", room.player(alice), table=table.pk, seat=2), room.settle()
    assert str(table.taken.get(number=2).player) == "alice"


def test_assigning_obeys_the_lobbys_rules_and_says_which(act, alice, bob):
    table = room.table(lobby=False, seats=2)
    one, two, other = room.player(alice), room.player(alice, name="second"), room.player(bob)
    assert "would see both its cards and those of" in act("assign", one, two, table=table.pk)
    room.settle()
    assert "has seat" in act("assign", other, table=table.pk, seat=table.taken.get().number)
    assert "has 2 seats" in act("assign", other, table=table.pk, seat=5)
    room.set_balance(bob, 5)
    assert "has 5 credits" in act("assign", other, table=table.pk)


def test_pause_one_hand_blinds_resume_and_stop(act):
    table = room.table()
    room.crowd(2), room.settle()
    assert "only a table that is paused" in act("step", table)
    act("pause", table), room.run(table, 5)
    assert table.game.hands == 0
    act("step", table), room.run(table, 5)
    assert table.game.hands == 1
    assert "below the small blind" in act("change_blinds", table, small_blind=9, big_blind=2, ante=0)
    act("change_blinds", table, small_blind=10, big_blind=20, ante=1), act("resume", table), room.run(table, 1)
    assert [str(hand.replay.stakes) for hand in room.played(table)] == ["No-limit 5/10", "No-limit 10/20, ante 1"]
    act("stop", table), room.settle()
    assert room.seated() == set()
    act("start", table), room.settle()
    assert len(room.seated()) == 2
    assert Command.objects.count() == 6


def test_an_admin_makes_a_table_outside_the_schedule(admin):
    rules = {name: value for name, value in Table(pace=60).rules().items() if value is not None}
    room.browser(admin).post("/admin/tables/table/add/", rules | {"name": "Side game"})
    assert Table.objects.values_list("name", "state", "game__title").get() == ("Side game", "open", "Side game")


def test_only_an_admin_lifts_an_admins_benching(act, alice):
    room.table(), (bot := room.player(alice)), room.settle()
    act("bench", bot, why="Talk to me")
    room.browser(alice).post(f"/players/{bot.pk}/unbench/"), room.player(alice), room.settle()
    assert room.seated() == set()
    assert "Talk to me" in room.browser(alice).get("/dashboard/").text
    act("unbench", bot), room.settle()
    assert room.seated() == {"alice"}


def test_a_suspended_user_is_unseated_and_locked_out(act, alice):
    room.table(), room.player(alice), room.settle()
    browser, api = room.browser(alice), room.api(alice)
    act("suspend", alice), room.settle()
    assert (room.seated(), browser.get("/dashboard/").status_code, api.post("/api/refill").status_code) == (
        set(),
        302,
        401,
    )


def test_credits_are_adjusted_with_a_reason(act, alice):
    act("adjust_credits", alice, change=-500, why="A fine")
    assert "has 49,500 credits" in act("adjust_credits", alice, change=-(10**6), why="Too much")
    assert "A fine" in room.browser(alice).get("/dashboard/statement/").text


def test_a_reset_link_sets_a_password_once(act, alice):
    link = re.search(r"http\S+", act("reset_link", alice))[0]
    browser = room.browser()
    browser.post(browser.get(link).url, {"password1": "a new one 77", "password2": "a new one 77"})
    assert browser.login(username="alice", password="a new one 77")
    assert "Bad Token" in room.browser().get(link, follow=True).text


def test_held_versions_are_neither_built_nor_run_until_approved(act, admin, alice, settings):
    settings.APPROVE_VERSIONS = True
    good, bad = room.submit(alice, room.CALLER + "  # <mine>"), room.submit(alice, name="other")
    tasks.check_version(good.pk)
    assert not (settings.DATA_DIR / "builds" / good.digest).exists()
    assert "# &lt;mine&gt;" in room.browser(admin).get(f"/admin/submissions/version/{good.pk}/change/").text
    act("approve", good), act("reject", bad, why="No"), tasks.check_version(good.pk), tasks.check_version(bad.pk)
    assert list(Version.objects.order_by("pk").values_list("status", flat=True)) == ["passed", "failed"]


def test_every_admin_page_opens_and_the_books_are_read_only(admin, alice):
    table = room.table(house_minimum=3)
    room.player(alice), room.settle(), room.run(table, 3)
    browser = room.browser(admin)
    for model in django_admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert browser.get(url).status_code == 200
        if row := model.objects.first():
            page = browser.get(f"{url}{row.pk}/change/")
            assert page.status_code == 200
            if model.__name__ in ("Transfer", "Account", "Block", "Game", "Command"):
                assert browser.post(f"{url}{row.pk}/change/").status_code == 403
                assert browser.post(f"{url}{row.pk}/delete/").status_code == 403
    assert f'href="/hands/{table.pk}/3/"' in browser.get("/admin/tables/table/").text
    health = browser.get("/admin/health/").context
    assert (health["hands_a_second"], list(health["waiting_tables"])) == (3 / 60, [table])


def test_staff_cannot_make_themselves_admins(alice):
    staff = room.user("staff", is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    assert (
        room.browser(staff).post(f"/admin/accounts/user/{staff.pk}/change/", {"is_superuser": "on"}).status_code == 403
    )
    version = room.player(alice, room.CALLER + " # secret").current
    assert "secret" not in room.browser(staff).get(f"/admin/submissions/version/{version.pk}/change/").text


def test_the_api_has_the_table_controls_for_admins_only(admin, alice):
    table, bot = room.table(lobby=False), room.player(alice)
    calls = [
        (f"tables/{table.pk}/assign", {"player": bot.pk}),
        (f"tables/{table.pk}/blinds", {"small_blind": 1, "big_blind": 2}),
        (f"tables/{table.pk}/commands/pause", {}),
        (f"players/{Player.objects.get().pk}/unseat", {}),
    ]
    for path, data in calls:
        codes = [
            room.api(who).post(f"/api/{path}", data, "application/json").status_code for who in (None, alice, admin)
        ]
        assert codes == [401, 403, 200]
        room.settle()
    assert Table.objects.values_list("big_blind", "state").get() == (2, "paused")
