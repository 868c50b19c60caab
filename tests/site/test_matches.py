"""Test games and comparisons."""

import json
import re

import pytest

from accounts.errors import RefusedError
from histories.models import Game
from jobs import leases
from submissions import house, versions
from submissions.models import Player
from tests.site import events, room
from tournaments import matches, trials
from tournaments.models import Match

RULES = {"hands": 40, "duplicate": "on", "limit": "nolimit", "blinds": "5/10", "stack": 1000, "clock": 1000}


def ask(who, *players, **changes):
    return room.browser(who).post(
        "/dashboard/test-games/", RULES | {"players": [each.pk for each in players]} | changes
    )


def test_a_test_game_costs_nothing_and_leaves_cash_play_alone(alice):
    (
        house.set_up(),
        room.table(),
        (bot := room.player(alice, "def bet(s):\n print('hi')\n return s.to_call")),
        room.settle(),
    )
    page = ask(alice, bot, Player.objects.get(name="caller")).url
    assert "Waiting for a worker" in room.browser(alice).get(page).text
    events.play_matches()
    seats = Match.objects.get().result["seats"]
    assert [(seat["net"], seat["actual"]["ci95"], seat["actual"]["hands"]) for seat in seats] == [(0, [0, 0], 20)] * 2
    hands = re.search(r"/hands/\?game[^\"]+", room.browser(alice).get(page).text)[0].replace("&amp;", "&")
    assert len(room.browser(alice).get(hands).context["rows"]) == 40
    assert "hi" in room.browser(alice).get(f"/players/{bot.pk}/log/").text
    assert [room.api().get(f"/api/statistics?user=alice{kind}").json()["hands"] for kind in ("", "&kind=test")] == [
        0,
        40,
    ]
    assert (room.seated(), room.balance(alice)) == ({"alice"}, 49_000)
    room.assert_books_balance()


@pytest.mark.parametrize("duplicate", ["on", ""])
def test_another_users_player_must_allow_it_and_a_duplicate_shows_both_sides_cards(alice, bob, duplicate):
    mine, theirs = room.player(alice, room.FOLDER), room.player(bob, room.FOLDER)
    assert "Select a valid choice" in ask(alice, mine, theirs).text
    room.browser(bob).post(f"/players/{theirs.pk}/settings/", {"stop_loss": 5, "challengeable": "on"})
    ask(alice, mine, theirs, duplicate=duplicate), events.play_matches()
    url = f"/hands/{Game.objects.get().pk}/1/scene.json"
    seen = [
        sum(bool(each["cards"]) for each in room.browser(who).get(url).json()["players"])
        for who in (alice, bob, room.user("carol"))
    ]
    assert seen == ([2, 2, 0] if duplicate else [1, 1, 0])


def test_test_games_are_rationed_and_users_take_turns(alice, bob, settings):
    house.set_up()
    pair = list(Player.objects.all()[:2])
    for _ in range(3):
        ask(alice, *pair)
    assert "3 test games under way" in ask(alice, *pair).text
    settings.TEST_HANDS_A_DAY = 50
    assert "have 50 left" in ask(bob, *pair, hands=60).text
    ask(bob, *pair)
    first, *_, last = Match.objects.order_by("pk")
    leases.work_on(matches.playable(), first.pk, lambda _: pair.append(matches.next_in_turn()))
    assert pair[-1] == [last.pk]


def test_one_click_says_whether_the_new_version_is_better(alice, bob, monkeypatch):
    house.set_up()
    monkeypatch.setattr(trials.comparison, "OPPONENTS", ["caller"])
    room.player(alice, room.FOLDER)
    bot = room.player(alice, "def bet(s): return s.to_call")
    page = room.browser(alice).post(f"/players/{bot.pk}/versions/2/compare/").url
    Match.objects.update(hands=1000), events.play_matches()
    text = room.browser(alice).get(page).text
    assert "<dd>Better</dd>" in text
    old, new = (
        room.browser(alice).get(f"{link}scene.json").json() for link in re.findall(r'"(/hands/\d+/\d+/)"', text)[:2]
    )
    assert [each["cards"] for each in old["players"] if each["known"]] == [
        each["cards"] for each in new["players"] if each["known"]
    ]
    assert (
        room.browser(bob).get(page).status_code
        == room.browser(bob).post(f"/players/{bot.pk}/versions/2/compare/").status_code
        == 404
    )
    with pytest.raises(RefusedError, match="two Versions"):
        trials.request_comparison(alice, bot.versions.get(number=1))


def test_a_deleted_version_does_not_run_in_a_game_that_was_waiting(alice):
    house.set_up()
    bot = room.player(alice, "print('ran')\n" + room.CALLER)
    ask(alice, bot, Player.objects.get(name="caller")), versions.delete(bot.current), events.play_matches()
    assert "ran" not in re.sub("<.*?>", "", room.browser(alice).get(f"/players/{bot.pk}/log/").text).split()
    assert Match.objects.get().status == "done"


def test_the_api_plays_test_games_and_comparisons(alice):
    house.set_up(), room.player(alice), (bot := room.player(alice))
    api = room.api(alice)
    game = api.post(
        "/api/test-games",
        {"players": [*Player.objects.values_list("pk", flat=True)[:2], bot.pk], "hands": 10},
        "application/json",
    ).json()
    same = api.post("/api/comparisons", {"player": bot.pk, "old": 1, "new": 2, "hands": 30}, "application/json").json()
    assert (
        api.post("/api/test-games", json.dumps({"players": [1], "blinds": "x"}), "application/json").status_code == 400
    )
    events.play_matches()
    game, same = (api.get(f"/api/matches/{each['id']}").json() for each in (game, same))
    assert (game["status"], game["progress"], sum(seat["net"] for seat in game["result"]["seats"])) == ("done", 12, 0)
    assert (same["result"]["answer"], same["result"]["differing_hands"]) == ("can't tell yet", 0)


def test_slots_that_ask_at_once_are_offered_one_game_a_user(alice, bob):
    house.set_up()
    for who in (alice, alice, bob):
        ask(who, *Player.objects.all()[:2])
    first, _, last = Match.objects.order_by("pk")
    assert matches.next_in_turn() == [first.pk, last.pk]


def test_a_cancelled_game_costs_only_the_hands_that_it_played(alice, settings):
    house.set_up()
    settings.TEST_HANDS_A_DAY, pair = 50, Player.objects.all()[:2]
    page = ask(alice, *pair).url
    Match.objects.update(progress=4), room.browser(alice).post(f"{page}cancel/")
    assert "have 46 left" in ask(alice, *pair, hands=48).text


def test_a_benched_player_is_not_compared_as_a_folder(alice):
    room.player(alice), (bot := room.player(alice)), Player.objects.update(barred="No")
    assert "An admin benched" in room.browser(alice).post(f"/players/{bot.pk}/versions/2/compare/").text


def test_the_shortest_game_has_a_page(alice):
    house.set_up()
    page = ask(alice, *Player.objects.all()[:3], hands=2).url
    events.play_matches()
    assert room.browser(alice).get(page).text.count("±&nbsp;?") == 6
