import csv
import io
import re
import subprocess
from datetime import timedelta

import pytest
from django.core.cache import cache

from accounts import teams
from accounts.errors import RefusedError
from harness.site import POKERSITE
from histories import hands
from histories.models import Block, Game
from submissions import tasks as checks
from submissions import versions
from tables.models import Seat
from tests.site import events, room, routes
from tests.site.test_privacy import socket_messages
from tournaments import matches, organising, results, tasks
from tournaments.models import Entry, Event, Match

BULLY = "def bet(s): return s.min_raise if s.to_call <= s.big_blind and not s.community_cards else s.to_call"
GAMBLER = "import random\ndef bet(s): return random.choice([-1, s.to_call, s.to_call, s.max_raise])"


def places(event):
    return {str(row.entry.player): row.place for row in results.rows(Event.objects.get(pk=event.pk))}


@pytest.fixture
def trio(alice, bob):
    return [room.player(alice, BULLY), room.player(bob, room.FOLDER), room.player(room.user("carol"), room.FOLDER)]


def test_a_round_robin_ranks_pays_and_links_every_match(trio, alice, bob):
    event = events.start(trio, buy_in=100, added_prize=700)
    assert "0 of 3 matches" in room.browser().get(event.get_absolute_url()).text
    events.play_matches()
    assert places(event) == {"alice": 1, "bob": 2, "carol": 2}
    assert (room.balance(alice), room.balance(bob)) == (49_900 + 500, 49_900 + 250)
    links = re.findall(r'"(/matches/\d+/)"', room.browser().get(f"/tournaments/{event.pk}/cross-table/").text)
    assert (len(links), {room.browser().get(link).status_code for link in links}) == (6, {200})
    top, *_ = csv.DictReader(io.StringIO(room.browser().get(f"/tournaments/{event.pk}/results.csv").text))
    assert (top["player"], top["big_blinds"], top["prize"]) == ("alice", "60.0", "500")
    room.assert_books_balance()

    room.set_balance(alice, 200), organising.disqualify(event.entries.get(player=trio[0]), "Cheated")
    assert (places(event), room.balance(alice), room.balance(bob)) == ({"bob": 1, "carol": 1}, 0, 49_900 + 500)
    room.assert_books_balance()


def test_bots_in_an_event_know_each_other_by_aliases(alice, bob):
    bot = room.player(alice, "def bet(s):\n print(s.players)\n return -1")
    for format in Event.Format:
        event = events.start([bot, room.player(bob, room.SHOVER)], format=format, stack=200)
        events.play_matches(), events.play_rounds(event) if format == "freezeout" else None
    printed = "".join(line.text for line in room.browser(alice).get(f"/players/{bot.pk}/log/").context["lines"])
    assert ("north" in printed, "player-" in printed, "bob" in printed) == (True, True, False)


def test_a_match_lost_to_the_host_is_replayed_and_one_lost_to_faults_stands(alice, bob, monkeypatch):
    event = events.start([room.player(alice, BULLY), room.player(bob, "import os\ndef bet(s): os._exit(1)")])
    with monkeypatch.context() as patch:
        patch.setattr(matches.Recorder, "record", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tasks.play_a_match()
    assert not Game.objects.exists()
    events.play_matches()
    assert Match.objects.values_list("status", "attempt").get() == ("done", 2)
    assert (Game.objects.get().hands, places(event)) == (40, {"alice": 1, "bob": 2})


def test_pause_resume_and_cancel_with_refunds(trio, alice):
    event = events.start(trio, buy_in=100)
    organising.pause(event)
    assert matches.next_in_turn() == []
    organising.resume(event), tasks.play_a_match(), organising.cancel(event), events.play_matches()
    assert (Match.objects.filter(status="done").count(), room.balance(alice)) == (1, 50_000)
    with pytest.raises(RefusedError, match="It is cancelled"):
        organising.resume(event)
    room.assert_books_balance()


def test_an_entry_is_frozen_as_its_last_passing_version_in_time_even_if_built_later(trio, alice, bob, clock):
    empty = versions.player_named(dave := room.user("dave"), "dave")
    event = events.announce([*trio, empty], deadline=clock.now + timedelta(hours=1), buy_in=10)
    assert "No working bot" in room.browser().get(event.get_absolute_url()).text
    in_time, broken = room.submit(alice), room.submit(bob, "oops")
    with pytest.raises(RefusedError, match="deadline has not come"):
        organising.start(event)
    clock.advance(hours=2), room.player(bob), organising.start(event), tasks.tick()
    assert not Match.objects.exists()
    checks.check_version(in_time.pk), checks.check_version(broken.pk), tasks.tick()
    assert list(event.entries.order_by("pk").values_list("version__number", flat=True)) == [2, 1, 1, None]
    assert (Match.objects.count(), room.balance(dave)) == (3, 50_000)


def test_registration_keeps_to_its_window_and_to_one_player_a_team(trio, alice, bob, clock):
    event = events.announce(
        registration_opens=clock.now + timedelta(hours=1), registration_closes=clock.now + timedelta(hours=2), buy_in=5
    )

    def register(player):
        return room.browser(player.owner).post(f"/tournaments/{event.pk}/register/", {"player": player.pk})

    assert "not open" in register(trio[0]).text
    clock.advance(minutes=61), teams.join(alice, bob), register(trio[0])
    assert "a team enters one Player" in register(room.player(alice, name="second")).text
    assert "a person in common" in register(trio[1]).text
    room.browser(alice).post(f"/tournaments/{event.pk}/withdraw/"), register(trio[1]), clock.advance(hours=1)
    assert "not open" in register(trio[2]).text
    assert ([entry.player for entry in event.entries.all()], room.balance(alice)) == ([trio[1]], 50_000)


def test_a_freezeout_plays_down_to_one_winner_and_loses_no_chip(admin):
    bots, cash = room.crowd(11, GAMBLER), room.table()
    room.settle()
    event = events.start(bots, format="freezeout", stack=500, blinds="5/10, 10/20/2", level_hands=3, buy_in=100)
    events.play_rounds(event, 1)
    assert room.seated(cash) == set()
    assert "It is not a cash table" in room.api(admin).post(f"/api/tables/{event.games.first().pk}/commands/stop").text
    while event.state == "running":  # each time, as a new worker would
        assert sum(Seat.objects.filter(table__account=None).values_list("stack", flat=True)) == 11 * 500
        events.play_rounds(event, 4)
    rows = results.rows(event)
    assert [row.place for row in rows[:1]] == [1]
    assert [(row.entry.bust_round, row.entry.bust_stack) for row in rows[1:]] == sorted(
        ((r.entry.bust_round, r.entry.bust_stack) for r in rows[1:]), reverse=True
    )
    last = hands.find(event.final_table_id, event.final_table.game.hands)
    assert max(last.record.finishing_stacks) == 5500
    at_the_final_table = room.played(event.final_table)[event.final_from - 1 :]
    assert results.knockouts(event) == [hand.number for hand in at_the_final_table if 0 in hand.record.finishing_stacks]
    assert last.replay.stakes.big_blind == 10 * 2 ** ((event.rounds - 1) // 3)
    assert (sum(row.entry.prize for row in rows), rows[0].entry.prize) == (1100, 550)
    room.settle()
    assert len(room.seated(cash)) == 8
    room.assert_books_balance()


def test_the_organiser_raises_the_blinds_disqualifies_and_cancels_a_freezeout(trio, alice):
    event = events.start(trio, format="freezeout", blinds="5/10, 25/50", buy_in=100)
    (
        events.play_rounds(event, 1),
        organising.raise_blinds(event),
        organising.disqualify(Entry.objects.get(player=trio[1]), "No"),
    )
    events.play_rounds(event, 2), organising.pause(event), events.play_rounds(event, 2)
    played = room.played(event.final_table)
    assert [(hand.replay.stakes.big_blind, len(hand.block.players)) for hand in played] == [(10, 3), (50, 2)]
    organising.cancel(event), events.play_rounds(event)
    assert (room.seated(), room.balance(alice)) == (set(), 50_000)
    room.assert_books_balance()


@pytest.mark.parametrize("format", ["round_robin", "freezeout"])
def test_no_spoilers_changes_nothing_that_an_entrant_can_see_until_the_reveal(alice, bob, admin, clock, format):
    bots = [room.player(alice, "def bet(s):\n print('spoiler')\n return 1 / 0"), room.player(bob, room.SHOVER)]
    event = events.start(bots, format=format, no_spoilers=True, added_prize=100, stack=300)
    browser, api = room.browser(alice), room.api(alice)

    def everything():
        values = {"player_id": bots[0].pk, "table_id": 1, "game_id": 1, "number": 1, "username": "alice"}
        values |= {"event_id": event.pk, "match_id": getattr(Match.objects.first(), "pk", 1)}
        seen = {}
        for game in range(first_game, first_game + 2):
            for path in routes.paths(values | {"table_id": game, "game_id": game}) - {
                event.get_absolute_url(),
                "/tournaments/",
            }:
                cache.clear()  # of the rate limits
                response = (api if path.startswith("/api/") else browser).get(path)
                seen[path] = (
                    "" if re.search("zip|download|tokens", path) else re.sub(r'value="\w{64}"', "", room.body(response))
                )
        return seen | {"socket": socket_messages("/ws/watch/", browser)}

    first_game = Game.objects.create().pk + 1
    events.house.set_up(), room.balance(bob)
    before = everything()
    if format == "freezeout":
        events.play_rounds(event, 1)
        assert {path for path, text in everything().items() if text != before[path]} == set()
    events.play_rounds(event) if format == "freezeout" else events.play_matches()
    assert Block.objects.exists()
    assert {path for path, text in everything().items() if text != before[path]} == set()
    assert ("Standings" in browser.get(event.get_absolute_url()).text, room.balance(bob)) == (False, 50_000)

    if format == "freezeout":
        assert all(
            each["cards"]
            for each in room.browser(admin).get(f"/hands/{event.final_table_id}/1/scene.json").json()["players"]
        )
        room.browser(admin).post(f"/tournaments/{event.pk}/final-table/")
    else:
        organising.reveal(event)
    assert "spoiler" in browser.get(f"/players/{bots[0].pk}/log/").text
    assert ("Standings" in browser.get(event.get_absolute_url()).text, room.balance(bob) > 50_050) == (True, True)
    room.assert_books_balance()


@pytest.mark.parametrize("format", ["round_robin", "freezeout"])
def test_anyone_can_check_the_deals_once_the_key_is_published(trio, tmp_path, format):
    event = events.announce(trio, format=format, stack=500)
    promised = re.search(r"<code>(\w{64})", room.browser().get(event.get_absolute_url()).text)[1]
    organising.start(event), tasks.tick(), events.play_matches()
    while Event.objects.get().state == "running":
        events.play_rounds(event, 3)  # with restarts
    assert "--key" not in room.browser().get(event.get_absolute_url()).text
    organising.open_cards(event)
    key = re.search(r"--key (\w+)", room.browser().get(event.get_absolute_url()).text)[1]
    text = room.body(room.browser().get(f"/tournaments/{event.pk}/hands.phhs"))
    assert "????" not in text

    def verify(text, key):
        (tmp_path / "hands.phhs").write_text(text)
        return subprocess.run(
            [*POKERSITE, "verify", tmp_path / "hands.phhs", "--key", key], capture_output=True, text=True
        )

    good = verify(text, key)
    assert (good.returncode, promised in good.stdout) == (0, True)
    assert verify(text, "0" * 64).stdout.count("the key deals") == text.count("variant")


def test_an_organiser_does_it_all_from_the_admin(admin, trio):
    browser, form = (
        room.browser(admin),
        {"name": "Cup", "format": "round_robin", "limit": "nolimit", "blinds": "50/100"},
    )
    form |= {
        name: getattr(Event(), name)
        for name in ("stack", "clock", "time_bank", "level_hands", "buy_in", "added_prize", "prize_shares")
    }
    form |= {"leg_hands": 10, "registration_opens_0": "2027-01-01", "registration_opens_1": "00:00"}
    assert "more than one level" in browser.post("/admin/tournaments/event/add/", form | {"blinds": "1/2, 2/4"}).text
    assert "add up to 100" in browser.post("/admin/tournaments/event/add/", form | {"prize_shares": "60, 60"}).text
    browser.post("/admin/tournaments/event/add/", form)
    event = Event.objects.get()
    browser.post(
        "/admin/submissions/player/",
        {"action": "enter_in_event", "_selected_action": [p.pk for p in trio], "event": event.pk, "confirmed": 1},
    )
    browser.post("/admin/tournaments/event/", {"action": "start", "_selected_action": [event.pk]})
    tasks.tick(), events.play_matches()
    assert Event.objects.get().state == "finished"
    page = browser.get(f"/admin/tournaments/event/{event.pk}/change/").text
    assert not re.search(r'name="blinds"|name="key"', page)


def test_what_cannot_be_undone_is_confirmed_first(admin):
    asked = {"action": "cancel", "_selected_action": [events.announce(no_spoilers=True).pk]}
    browser, url = room.browser(admin), "/admin/tournaments/event/"
    assert "cannot be undone" in browser.post(url, asked).text
    assert (Event.objects.get().state, "Hidden until you reveal" in browser.get(url).text) == ("announced", True)
    browser.post(url, asked | {"confirmed": 1})
    assert Event.objects.get().state == "cancelled"
