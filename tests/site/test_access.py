"""Every route has a stated rule, and keeps it."""

import random

import pytest
from django.contrib import admin as django_admin
from django.urls import reverse

from accounts import keys, throttle, tokens
from pokersite.asgi import ROUTES
from submissions.git.session import COMMAND
from tables import practice
from tests.dealer import tables as dealing
from tests.site import events, room, routes
from tests.site.test_accounts import public_key
from tests.site.test_privacy import socket_messages
from tournaments import trials

V = "players/<int:player_id>/versions/<int:number>/"
H, T, E = "hands/<int:game_id>/<int:number>/", "api/tables/<int:number>", "tournaments/<int:event_id>/"
RULES = {
    "anyone": f"""
        / standings/ healthz docs/ players/ players/<int:player_id>/ users/<slug:username>/ starters/<slug:key>.zip
        hands/ hands/export.<slug:ending> {H} {H}scene.json {H}transcript.txt leaderboard/
        watch/ watch/projector/ tables/<int:table_id>/ ws/watch/ ws/tables/<int:table_id>/
        tournaments/ {E} {E}cross-table/ {E}results.csv {E}hands.phhs matches/<int:match_id>/
        api/ api/docs api/openapi.json api/tables {T} {T}/state api/players api/players/<int:player_id> api/hands
        api/hands/<int:game_id>/<int:number> api/exports/<ending> api/statistics api/leaderboard
        api/matches/<int:match_id>
    """,
    # They act on, or show, only what is the user's own.
    "user": f"""
        dashboard/ dashboard/my-data.zip dashboard/delete/ dashboard/profile/ dashboard/keys/ dashboard/tokens/
        dashboard/team/ dashboard/team/<int:user_id>/leave/ join/<slug:invitation>/ dashboard/upload/ dashboard/refill/
        dashboard/repository/reset/ dashboard/statement/ dashboard/test-games/ starters/<slug:key>/adopt/
        tables/<int:table_id>/seat/ tables/<int:table_id>/stand/ {E}register/ {E}withdraw/
        api/versions api/refill api/test-games api/comparisons {T}/move
    """,
    # The owner of what the path names, and for some also their teammates and admins.
    "insider": f"""
        dashboard/keys/<int:key_id>/remove/ dashboard/tokens/<int:token_id>/revoke/ dashboard/team/<int:user_id>/remove/
        players/<int:player_id>/retire/ players/<int:player_id>/unretire/ players/<int:player_id>/unbench/
        players/<int:player_id>/versions/ players/<int:player_id>/log/ players/<int:player_id>/settings/
        players/<int:player_id>/play/ {V} {V}verdict/ {V}download/ {V}roll-back/ {V}delete/ {V}compare/
        {H}told/<int:player_id>/ matches/<int:match_id>/cancel/ api/players/<int:player_id>/versions/<int:number>
        {T}/seat ws/play/<int:table_id>/
    """,
    "staff": "admin/health/",
    "admin": f"{E}final-table/ {T}/blinds {T}/assign {T}/commands/<verb> api/players/<int:player_id>/unseat",
}
RULE = {route.removeprefix("/"): rule for rule, listed in RULES.items() for route in listed.split()}
ALLOWED = {"visitor": {"anyone"}, "other": {"anyone", "user"}, "staff": {"anyone", "user", "staff"}}


def test_every_route_has_a_rule():
    assert {*routes.patterns(), *ROUTES} == RULE.keys()


@pytest.mark.parametrize("role", ALLOWED)
def test_every_route_keeps_its_rule(role, alice, bob):
    bot, rival, table = room.player(alice), room.player(bob), room.table()
    room.settle(), room.run(table, 1)
    event = events.start([bot, rival])
    events.play_matches(), alice.teammates.add(bob), tokens.create(alice, "x")
    values = {"player_id": bot.pk, "username": "alice", "user_id": bob.pk, "event_id": event.pk, "ending": "phhs"}
    values |= {"table_id": table.pk, "game_id": table.pk, "token_id": alice.tokens.get().pk}
    values |= {
        "key_id": keys.add_key(alice, public_key()).pk,
        "match_id": trials.request_game(alice, [bot, rival], 2, True).pk,
    }
    who = None if role == "visitor" else room.user(role, is_staff=role == "staff")
    browser, api = room.browser(who), room.api(who)
    seat = practice.start(alice, bot).pk

    for route in routes.patterns():
        path = routes.fill(
            route, values | {"number": seat if route.endswith("seat") else table.pk if route.startswith(T) else 1}
        )
        client = api if route.startswith("api/") else browser
        responses = [client.get(path), client.post(path, {}, content_type="application/json")]
        let_in = [each for each in responses if each.status_code < 400 and "login" not in each.get("Location", "")]
        assert all(each.status_code < 500 for each in responses), path
        if RULE[route] not in ALLOWED[role]:
            assert not let_in, path
        elif RULE[route] == "anyone":
            assert let_in or route == "api/" or route == "api/statistics", path
    assert "AuthSuccess" not in socket_messages(f"/ws/play/{seat}/", browser)
    for model in django_admin.site._registry:
        assert browser.get(
            reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        ).status_code in (302, 403)
    assert browser.get(f"/admin/tournaments/event/{event.pk}/links.csv").status_code in (302, 403)


def test_rate_limits_count_each_user_apart_from_their_shared_address(alice, bob, monkeypatch):
    monkeypatch.setattr(throttle.time, "time", lambda: 1e9)
    monkeypatch.setitem(throttle.LIMITS, "API requests", (2, 3))
    for client, allowed in ((room.api(), 3), (room.api(alice), 2), (room.api(bob), 2)):
        assert [client.get("/api/players").status_code for _ in range(allowed + 1)] == [200] * allowed + [429]


def test_guessing_a_password_locks_that_account_and_no_other(alice, bob):
    for _ in range(6):
        room.browser().post("/accounts/login/", {"login": "alice", "password": "guess"})
    attempts = [
        room.browser().post("/accounts/login/", {"login": name, "password": room.PASSWORD}) for name in ("alice", "bob")
    ]
    assert [each.status_code for each in attempts] == [200, 302]


def damaged(texts, alphabet, count):
    rng = random.Random(1)
    for _ in range(count):
        text = list(rng.choice(texts))
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(alphabet)
        yield "".join(text)


def test_no_ssh_command_names_anything_but_a_plain_repository():
    commands = damaged(
        ["git-upload-pack 'alice.git'", "git receive-pack '/bob.git'"], [*"'\"/.;-$ \n\0é`", "", "..", "--"], 20_000
    )
    matches = list(filter(None, map(COMMAND.fullmatch, commands)))
    assert matches
    assert all(match[3].replace("-", "").isalnum() and match[3][0] != "-" for match in matches)


def test_any_answer_of_a_bots_gives_a_legal_move(tmp_path):
    answers = list(damaged(["150", "-1", "error x", "illegal y"], [*"0123456789-+_ .e\t\0é", "", "9" * 5000], 300))
    bot = f"""
import os
write, answers = os.write, {answers!r}
def bet(state):
    answer = answers[state.hand_number].encode()
    os.write = lambda pipe, line: write(pipe, line.rpartition(b" ")[0] + b" " + answer + b"\\n")
    return 0
"""
    match = dealing.Match(tmp_path, bot, "caller", hands=250)
    assert (len(match.hands), {sum(hand.net) for hand in match.hands}) == (250, {0})
