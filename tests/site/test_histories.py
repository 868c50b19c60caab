import csv
import io
import json
import re
import subprocess
import sys
import warnings

import pokerkit
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.viewers import Viewer
from histories import reproduction, search, statistics
from histories.forms import SelectionForm
from histories.frames import Film
from histories.models import Summary
from holdem.cards import holding
from holdem.phh.read import read
from holdem.phh.verify import verify
from tests.holdem.hands import random_replay
from tests.site import room

# Sizes in whole blinds, so that few pots have an odd chip.
MIXER = """
import random
turns = 0
def bet(s):
    global turns
    turns += 1
    if s.hand_number % 17 == 0 and turns % 2:
        raise ValueError("odd turn")
    return random.choice([-1, s.to_call, s.to_call, s.to_call, s.min_raise or s.to_call])
"""


@pytest.fixture
def table(alice, bob):
    room.player(alice, MIXER), room.player(bob, MIXER), room.player(room.user("carol"))
    table = room.table(buy_in=20_000)
    room.settle()
    for hands in (1, 70, 49):
        room.run(table, hands)
    return table


def numbers(who, size=17, **filters):
    """Every page of a search."""
    form, found, cursor = SelectionForm(Viewer(who), filters), [], None
    assert form.is_valid(), form.errors
    while True:
        hits, cursor = search.page(form.selection, cursor, size)
        found += [hit.hand.number for hit in hits]
        if not cursor:
            return found


def test_filters_find_exactly_the_hands_that_fit(table, alice, bob):
    bot, hands = alice.players.get(), room.played(table)[::-1]
    me = hands[0].block.players.index(bot)
    held = holding(*hands[0].replay.holes[me])
    cases = [
        ({}, lambda hand: True),
        ({"game": table.pk, "min_pot": 10}, lambda hand: hand.replay.pot >= 100),
        ({"showdown": "no"}, lambda hand: not hand.replay.shown),
        ({"since": "2099-01-01"}, lambda hand: False),
        ({"user": "alice", "result": "lost"}, lambda hand: hand.replay.net[me] < 0),
        ({"player": bot.pk, "version": 1, "opponent": bob.players.get().pk}, lambda hand: True),
        (
            {"player": bot.pk, "result": "won", "showdown": "yes"},
            lambda h: h.replay.net[me] > 0 and me in h.replay.shown,
        ),
        ({"player": bot.pk, "position": "BTN"}, lambda hand: hand.record.button == me),
        ({"player": bot.pk, "holding": held[1::-1].lower() + held[2:]}, lambda h: holding(*h.replay.holes[me]) == held),
        ({"fault": "on"}, lambda hand: hand.record.faults),
    ]
    for filters, fits in cases:
        assert numbers(alice, **filters) == [hand.number for hand in hands if fits(hand)], filters


def test_each_figure_links_to_as_many_hands_as_it_counts(table, alice):
    bot = alice.players.get()
    counts = statistics.Report(Summary.objects.filter(player=bot)).tally.counts
    page = room.browser(alice).get(bot.get_absolute_url()).text
    for mark in ("vpip", "pfr", "three_bets", "showdowns", "showdowns_won"):
        assert f"mark={mark}" in page
        assert len(numbers(None, player=bot.pk, mark=mark)) == counts[mark]
    assert len(numbers(None, player=bot.pk, fault="on")) <= counts["error"] > 0


def test_a_search_that_runs_out_of_time_offers_to_go_on(table, monkeypatch):
    everything = numbers(None, min_pot=12)
    monkeypatch.setattr(search, "SEARCH_SECONDS", 0)
    assert numbers(None, min_pot=12) == everything
    assert "Search on" in room.browser().get("/hands/?min_pot=9999").text


def test_pages_take_no_more_queries_as_hands_pile_up(table, alice):
    bot, browser = alice.players.get(), room.browser(alice)
    paths = ["/", "/hands/", f"/hands/?player={bot.pk}", f"/hands/{table.pk}/1/", f"/players/{bot.pk}/", "/players/"]
    paths += ["/leaderboard/", "/users/alice/", "/dashboard/", f"/players/{bot.pk}/log/", "/api/hands", "/api/players"]

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200
        return len(queries)

    before = list(map(count, paths))
    room.crowd(4), room.settle()
    for _ in range(4):
        room.run(table, 3)
    assert list(map(count, paths)) == before


def test_the_leaderboard_ranks_by_the_low_end_and_sets_few_hands_apart(table, clock):
    results = {"alice": (100_000, 5000, 1e6), "bob": (600, 300, 1e6), "carol": (50, 5000, 1e6)}
    for name, (hands, total, squares) in results.items():
        Summary.objects.filter(player__name=name).update(hands=hands, adjusted_total=total, adjusted_squares=squares)
    board = room.api().get("/api/leaderboard?period=day").json()
    assert [[place["name"] for place in board[part]] for part in ("ranked", "provisional")] == [
        ["alice", "bob"],
        ["carol"],
    ]
    clock.advance(days=2)
    assert [len(statistics.leaderboard(period).ranked) for period in statistics.PERIODS] == [0, 2, 2]


def test_the_phh_export_verifies_and_pokerkit_gets_the_same_stacks(table, admin):
    text = room.body(room.browser(admin).get("/hands/export.phhs"))
    assert [verify(history).ok for history in read(io.StringIO(text))] == [True] * 120
    for reader in (admin, None):
        for history in pokerkit.HandHistory.load_all(
            io.BytesIO(room.body(room.browser(reader).get("/hands/export.phhs")).encode())
        ):
            *_, state = history
            assert list(state.stacks) == history.finishing_stacks


def test_pokerkits_pokerstars_parser_reads_the_text_export(table):
    text = room.body(room.browser().get("/hands/export.txt"))
    with warnings.catch_warnings(action="ignore"):
        parsed = list(pokerkit.HandHistory.from_pokerstars(text, error_status=True))
        for history, hand in zip(parsed, room.played(table)[::-1], strict=True):
            *_, state = history
            assert dict(zip(history.players, state.stacks, strict=True)) == dict(
                zip(hand.block.names, hand.record.finishing_stacks, strict=True)
            )


def test_json_lines_have_the_documented_shape(table, alice):
    lines = [json.loads(line) for line in room.body(room.api(alice).get("/api/exports/jsonl")).splitlines()]
    hand, me = lines[-1], f"player:{alice.players.get().pk}"
    assert (len(lines), list(hand), hand["table"]) == (
        120,
        ["number", "table", "players", "started", "actions"],
        f"table:{table.pk}",
    )
    assert {"id": me, "name": "alice", "controller": "user:alice"} in hand["players"]
    assert {tuple(action) for action in hand["actions"]} == {("event", "when", "player", "arguments")}
    assert [action["event"] for action in (*hand["actions"][:2], hand["actions"][-1])] == [
        "table:newHand",
        "table:smallBlind",
        "table:endHand",
    ]
    dealt = {
        a["player"]: a["arguments"][0][0]["facedown"]
        for a in hand["actions"]
        if a["event"] == "hand:dealCards" and a["player"]
    }
    assert [player for player, facedown in dealt.items() if not facedown] == [me]


def test_a_name_that_looks_like_a_formula_stays_text_in_csv(table, alice):
    alice.display_name = '=HYPERLINK("x")'
    alice.save()
    (row,) = csv.DictReader(io.StringIO(room.body(room.browser().get("/hands/export.csv?user=alice"))))
    assert (row["owner"], row["hands"], row["net"]) == (
        '\'=HYPERLINK("x")',
        "120",
        str(Summary.objects.get(player__owner=alice).net),
    )


def test_the_api_describes_tables_players_and_the_last_hand(table, alice):
    api, last = room.api(), room.played(table)[-1]
    (described,) = api.get("/api/tables").json()["items"]
    assert (
        described.items()
        >= {"number": table.pk, "game": "holdem", "limit": "nolimit", "big_bet": 20, "seats": 8}.items()
    )
    player = room.api(alice).get(f"/api/players/{alice.players.get().pk}").json()
    assert player["id"] in described["players"]
    assert (player["seated"], player["controller"], player["source"][-12:]) == (
        f"table:{table.pk}",
        "user:alice",
        "/versions/1/",
    )
    state = api.get(f"/api/tables/{table.pk}/state").json()
    assert (state["hand_number"], state["finishing_stacks"]) == (120, last.record.finishing_stacks)
    first = api.get("/api/hands").json()
    assert api.get(f"/api/hands?before={first['next']}").json()["items"][0]["number"] == 70
    assert api.get("/api/docs").status_code == api.get("/api/openapi.json").status_code == 200


@pytest.mark.parametrize(
    "query", ["since=01/02/2027", "player=x", "before=1", "holding=AK", "version=3", "until=9999-12-31"]
)
def test_a_bad_filter_names_its_cause(query):
    page = room.browser().get(f"/hands/?{query}")
    assert (page.status_code, bool(re.search("errorlist|notice error", page.text))) == (400, True)


def test_a_film_accounts_for_every_chip_in_every_frame():
    for seed in range(300):
        replay = random_replay(seed)
        frames = Film(replay, "abcdefghij"[: len(replay.net)]).frames
        assert frames[-1].stacks == replay.record.finishing_stacks
        for frame in frames:
            assert frame.kind == "win" or sum(frame.stacks + frame.bets + frame.pots) == sum(replay.record.stacks)
            assert not frame.equities or sum(frame.equities.values()) == pytest.approx(1, abs=0.01)


def replay(tmp_path, recording, code, *options):
    (tmp_path / "told.jsonl").write_bytes(recording), (tmp_path / "mine.py").write_text(code)
    command = [sys.executable, "-m", "pokersite", "replay", "told.jsonl", "mine.py", *options]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)


def test_an_author_reproduces_a_hand_at_home(table, alice, tmp_path, monkeypatch):
    url, browser = f"/hands/{table.pk}/60/told/{alice.players.get().pk}/", room.browser(alice)
    recording = browser.get(url).content
    same = replay(tmp_path, recording, MIXER)
    assert (same.returncode, same.stderr) == (0, "")
    assert re.search(r"^0 of \d+ answers differ", same.stdout, re.MULTILINE)
    changed = replay(tmp_path, recording, room.SHOVER)
    assert changed.returncode == 1
    assert re.search(r"hand 2, .* to call: was .*, now raise", changed.stdout)
    debugged = replay(tmp_path, recording, "def bet(state):\n    print(open('told.jsonl').name)\n    1 / 0", "--debug")
    assert (debugged.stdout, debugged.stderr.splitlines()[-1]) == (
        "told.jsonl\n",
        "ZeroDivisionError: division by zero",
    )
    monkeypatch.setattr(reproduction, "EARLIER_HANDS", 10)
    assert "had played earlier hands" in replay(tmp_path, browser.get(url).content, MIXER).stderr


def test_a_crash_of_a_listening_bot_is_reproduced(alice, bob, tmp_path):
    listener = """
import os, random, pokerbot
seen = []
pokerbot.on("hand:check", lambda table, player: seen.append(player))
def bet(state):
    return os._exit(5) if len(seen) > 20 + random.random() * 20 else state.to_call
"""
    bot, _, table = room.player(alice, listener), room.player(bob), room.table()
    room.settle(), room.run(table, 25)
    page = room.browser(alice).get(f"/players/{bot.pk}/log/").text
    recording = room.browser(alice).get(re.search(r'/hands/[^"]+/told/[^"]+', page)[0]).content
    last = json.loads(recording.splitlines()[0])["hand"]
    assert re.fullmatch(
        rf"hand {last}, .*crash, which ends the replay: exited with status 5\n",
        replay(tmp_path, recording, listener).stdout,
    )
