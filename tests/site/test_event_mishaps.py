"""Events in which something goes wrong."""

import threading

import pytest
from django.db import connection, transaction

from accounts import teams
from accounts.errors import RefusedError
from accounts.models import User
from dealer.errors import BadBotError, HostError
from histories.models import Game
from submissions import tasks as checks
from submissions import versions
from tables import broadcast, credits, people
from tables.models import Standing
from tests.site import events, room
from tournaments import entrants, organising, results, tasks
from tournaments.models import Event, Match


def held():
    return Standing.objects.exclude(held_by="").count()


def page(event, who=None):
    return room.browser(who).get(event.get_absolute_url()).text


def test_an_event_with_the_same_name_does_not_send_a_freezeouts_players_to_the_cash_tables():
    bots = room.crowd(2)
    freezeout = events.start(bots, format="freezeout")
    organising.cancel(events.announce(bots))
    assert held() == 2
    organising.cancel(freezeout)
    assert held() == 0


def test_teams_that_merge_after_entering_are_listed_and_hold_up_only_the_start():
    one, other, third = room.crowd(3)
    event = events.announce([one, other])
    teams.join(one.owner, other.owner)
    entrants.enter(event, third)
    assert "user1 and user0 have a person in common" in page(event)
    with pytest.raises(RefusedError, match="a person in common"):
        organising.start(event)


def test_an_event_whose_awaited_checks_fail_goes_back_rather_than_pay_a_lone_entrant(alice, bob):
    broken = room.submit(bob, "oops")
    event = events.start([room.player(alice), broken.player], format="freezeout", buy_in=10, no_spoilers=True)
    assert (event.state, "waiting for its check" in page(event)) == ("starting", True)
    checks.check_version(broken.pk), tasks.tick(), event.refresh_from_db()
    assert (event.state, event.hidden, held(), room.balance(alice)) == ("announced", False, 0, 49_990)
    assert "1 not ready" in page(event)


def test_the_start_goes_by_the_frozen_version(alice, bob, clock):
    room.player(alice)
    bots = [room.player(alice), room.player(bob)]
    event = events.announce(bots, deadline=clock.now)
    tasks.tick(), versions.delete(bots[0].current)
    with pytest.raises(RefusedError, match="two entrants with working bots"):
        organising.start(event)


def test_a_suspended_users_code_stops_running():
    event = events.start(room.crowd(2, room.SHOVER))
    User.objects.filter(username="user0").update(is_active=False)
    events.play_matches()
    assert [(str(row.entry.player), row.bankroll.won) for row in results.rows(event)] == [("user1", 30), ("user0", -30)]


@pytest.mark.parametrize(("failures", "attempts", "won"), [(1, 2, 0), (99, 3, -30)])
def test_a_build_that_fails_on_a_worker_is_tried_again_before_it_forfeits(monkeypatch, failures, attempts, won):
    events.start(room.crowd(2, room.SHOVER))
    build, left = entrants.code.program, iter(range(failures))

    def flaky(version):
        if version.player.name == "user0" and next(left, None) is not None:
            raise BadBotError("compiling took more than the 60 s allowed")
        return build(version)

    monkeypatch.setattr(entrants.code, "program", flaky)
    for _ in range(attempts - 1):
        with pytest.raises(HostError):
            tasks.play_a_match()
    events.play_matches()
    assert Match.objects.values_list("attempt", "won").get() == (attempts, won)


def test_disqualifying_one_of_the_last_two_ends_a_freezeout_without_another_hand():
    event = events.start(room.crowd(2), format="freezeout", buy_in=10)
    events.play_rounds(event, 1), organising.disqualify(event.entries.earliest("pk"), "No"), events.play_rounds(event)
    assert (event.state, event.rounds, held()) == ("finished", 1, 0)
    assert [(str(row.entry.player), row.entry.prize) for row in results.rows(event)] == [("user1", 20)]
    assert "Disqualified: No" in page(event)
    room.assert_books_balance()


def test_a_hidden_freezeout_ignores_its_pace_and_shows_its_progress_only_to_the_organiser(alice, admin):
    event = events.start(room.crowd(2), format="freezeout", no_spoilers=True, pace=1)
    events.play_rounds(event, 3)
    assert ["after 3 hands" in page(event, who) for who in (admin, alice)] == [True, False]


def test_a_person_is_shown_the_way_to_their_seat(alice, bob, settings):
    settings.PERSON_SECONDS = 0.01
    event = events.start([people.player_of(alice), room.player(bob, room.FOLDER)], format="freezeout")
    events.play_rounds(event, 1)
    assert [f"/tables/{event.final_table_id}/seat/" in page(event, who) for who in (alice, bob)] == [True, False]


def test_a_match_can_commit_while_a_command_holds_its_event():
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer, so nothing can deadlock")
    event, game = events.announce(), Game.objects.create()
    committing = threading.Thread(target=lambda: (event.games.add(game), connection.close()))
    with transaction.atomic():
        Event.locked().get()
        committing.start(), committing.join(5)
        assert not committing.is_alive()


def test_an_entry_fee_that_could_be_taken_back_earns_no_refill(alice):
    room.set_balance(alice, 5000)
    event = events.announce([room.player(alice), *room.crowd(1)], buy_in=5000)
    with pytest.raises(RefusedError, match="less than a buy-in"):
        credits.refill(alice)
    entrants.withdraw(event.entries.get(player__owner=alice))
    assert credits.funds(alice)[:2] == (5000, 0)


def test_spectators_are_sent_a_freezeouts_deciding_hand(monkeypatch):
    sent = []
    monkeypatch.setattr(broadcast, "send", lambda _, message: sent.append(message["scene"]["number"]))
    events.play_rounds(event := events.start(room.crowd(2), format="freezeout", stack=500))
    assert sent[-1] == event.final_table.game.hands > 1
