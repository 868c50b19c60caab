"""Every route has a stated rule, and keeps it."""

import random
from types import SimpleNamespace

import pytest
from django.contrib.contenttypes.models import ContentType

from accounts import keys, tokens
from dealer import answers
from holdem.betting import Hand
from pokersite.asgi import ROUTES
from submissions.git.session import COMMAND
from tables import practice
from tests.dealer import tables as dealing
from tests.holdem.hands import random_table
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
        api/matches/<int:match_id> admin/login/ admin/logout/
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
    "staff": """
        admin/ admin/health/ admin/password_change/ admin/password_change/done/ admin/jsi18n/
        admin/r/<path:content_type_id>/<path:object_id>/
    """,
    "admin": f"{E}final-table/ {T}/blinds {T}/assign {T}/commands/<verb> api/players/<int:player_id>/unseat",
}
RULE = {route.removeprefix("/"): rule for rule, listed in RULES.items() for route in listed.split()}
# allauth's, under accounts/.
LOGINS = {
    "anyone": r"""
        login/ login/code/confirm/ logout/ inactive/ signup/ confirm-email/ ^confirm-email/(?P<key>[-:\w]+)/$
        password/reset/ password/reset/done/ password/reset/key/done/
        ^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$ 2fa/authenticate/
        3rdparty/login/cancelled/ 3rdparty/login/error/ 3rdparty/signup/
        social/login/cancelled/ social/login/error/ social/signup/ social/connections/
    """,
    "user": """
        reauthenticate/ reauthenticate/code/ reauthenticate/code/confirm/ email/ password/change/ password/set/
        2fa/ 2fa/reauthenticate/ 2fa/totp/activate/ 2fa/totp/deactivate/ 2fa/recovery-codes/
        2fa/recovery-codes/generate/ 2fa/recovery-codes/download/ 3rdparty/
    """,
}
RULE |= {f"accounts/{route}": rule for rule, listed in LOGINS.items() for route in listed.split()}
EVERY = list(routes.patterns(leave_out=()))
# Whatever else is under admin/ is for admins alone. An object's bare path only leads to its form.
RULE |= {
    route: "staff" if route.endswith("<path:object_id>/") else "admin"
    for route in EVERY
    if route.startswith("admin/") and route not in RULE
}
ALLOWED = {"visitor": {"anyone"}, "other": {"anyone", "user"}, "staff": {"anyone", "user", "staff"}}


def test_every_route_has_a_rule():
    assert {*EVERY, *ROUTES} == RULE.keys()


def is_refusal(response):
    """Any other 400, or a 422, is not one: the request got as far as having its content judged."""
    if response.status_code == 400:
        return "You can play house bots, and your own." in response.text
    sent_to = response.get("Location", "")  # the admin's index, for an object that is not there
    return response.status_code in (401, 403, 404, 405) or "login" in sent_to or sent_to == "/admin/"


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
    values["content_type_id"] = ContentType.objects.get_for_model(table).pk
    who = None if role == "visitor" else room.user(role, is_staff=role == "staff")
    browser, api = room.browser(who), room.api(who)
    seat = practice.start(alice, bot).pk

    for route in sorted(EVERY, key=lambda route: "logout" in route):
        path = routes.fill(
            route, values | {"number": seat if route.endswith("seat") else table.pk if route.startswith(T) else 1}
        )
        client = api if route.startswith("api/") else browser
        responses = [client.get(path), client.post(path, {}, content_type="application/json")]
        let_in = [each for each in responses if not is_refusal(each)]
        assert all(each.status_code < 500 for each in responses), path
        if RULE[route] not in ALLOWED[role]:
            assert not let_in, path
        elif RULE[route] == "anyone" and not route.startswith(("accounts/", "admin/")):
            assert any(each.status_code < 400 for each in let_in) or route in ("api/", "api/statistics"), path
    browser = room.browser(who)
    assert "AuthSuccess" not in socket_messages(f"/ws/play/{seat}/", browser)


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


ANSWERS = list(damaged(["150", "-1", "25", "error x", "illegal y"], [*"0123456789-+_ .e\t\0é", "", "9" * 5000], 5000))


def test_any_answer_of_a_bots_gives_a_legal_move():
    rng, hand, faults = random.Random(1), None, set()
    for answer in ANSWERS:
        while not hand or hand.actor is None:
            hand = Hand(*random_table(rng))
        offer = {name: getattr(hand, name) for name in ("to_call", "min_raise", "max_raise")}
        state = SimpleNamespace(index_to_action=hand.actor, bet_money=hand.bets, **offer)
        move, fault, remark = answers.rule(answer.encode(), state)
        hand.act(move), faults.add(fault)
        assert remark.isprintable()
    assert faults == {None, "crash", "error", "illegal"}


def test_damaged_answers_down_the_pipe_leave_the_chips_whole(tmp_path):
    bot = f"""
import os
write, answers = os.write, {ANSWERS[:60]!r}
def bet(state):
    answer = answers[state.hand_number].encode()
    os.write = lambda pipe, line: write(pipe, line.rpartition(b" ")[0] + b" " + answer + b"\\n")
    return 0
"""
    match = dealing.Match(tmp_path, bot, "caller", hands=50)
    assert (len(match.hands), {sum(hand.net) for hand in match.hands}) == (50, {0})
    assert "broke the protocol with an answer that means nothing" in match.causes
