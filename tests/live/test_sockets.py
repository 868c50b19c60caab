import json
import socket

import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from harness.site import Member, until
from tests.live.sites import new_site
from tests.site.test_access import damaged


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with new_site(
        tmp_path_factory.mktemp("site"), "--demo", POKERSITE_PERSON_SECONDS="4", POKERSITE_MAX_MEGABYTES="1"
    ) as running:
        yield running


class Client:
    def __init__(self, site, path, **options):
        self.socket = connect(site.url.replace("http", "ws") + path, proxy=None, **options).__enter__()

    def send(self, kind, value=None):
        self.socket.send(json.dumps({"kind": kind, "value": value}))

    def next(self, *kinds):
        while (message := json.loads(self.socket.recv(60)))["kind"] not in kinds:
            pass
        self.kind = message["kind"]
        return message["value"]

    def is_closed_on(self):
        with pytest.raises(ConnectionClosed):
            self.next("nothing")
        return True


class Person(Member):
    def sit(self, bot=1):
        self.table = int(self.submit(f"/players/{bot}/play/").url.split("/")[-3])
        return self.connect()

    def connect(self, table=None):
        client = Client(
            self.site,
            f"/ws/play/{table or self.table}/",
            additional_headers={"Cookie": f"sessionid={self.cookies['sessionid']}"},
        )
        client.send("Auth")
        return client


def test_a_late_viewer_joins_the_hand_in_progress_with_no_hidden_card(site):
    early = Client(site, "/ws/watch/")
    hand = early.next("Hand")
    late = Client(site, f"/ws/tables/{hand['table']}/").next("Hand")
    assert (late["number"], late["elapsed"]) >= (hand["number"], hand["elapsed"])
    last = hand["frames"][-1]
    shown = [index for index, player in enumerate(hand["players"]) if player["cards"]]
    assert shown == [
        index for index in range(len(hand["players"])) if last.get("shown") and index not in last["folded"]
    ]
    early.send("Ping")
    assert early.next("Pong") is None


def test_another_sites_page_may_not_connect(site):
    Client(site, "/ws/watch/", origin=site.url).next("Tables")
    for origin in ("http://example.com", "http://localhost:1", "null"):
        with pytest.raises(InvalidStatus):
            Client(site, "/ws/watch/", origin=origin)


def test_bad_clients_get_an_error_or_a_close_and_affect_nobody_else(site):
    bystander, rude = Client(site, "/ws/watch/"), Client(site, "/ws/watch/")
    for text in ("{", "[]", '{"kind": 7}', '{"kind": "Move"}', '{"kind": "x", "value": ' + "[" * 900):
        rude.socket.send(text)
        assert rude.next("Error")
    for message in (b"binary", "x" * 2000, "x" * 500_000):
        (client := Client(site, "/ws/watch/")).socket.send(message)
        assert client.is_closed_on()
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(500):
            rude.send("Ping")
        rude.next("nothing")
    bystander.send("Ping")
    assert bystander.next("Pong") is None


def test_a_person_plays_a_game_to_its_end_and_bad_moves_change_nothing(site):
    person = Person(site, "shover")
    client = person.sit()
    turn = client.next("YourTurn")
    for move in ({"raise_amt": 6}, {"raise_amt": 10**6}, {"raise_amt": "5"}, {"turn": turn["turn"] + 1}, {"turn": 0}):
        client.send("Move", {"raise_amt": 5, "turn": turn["turn"]} | move)
        assert client.next("Error", "Move")
        assert client.kind == "Error"
    while client.kind != "GameEnd":
        move = {"raise_amt": turn["max_raise"] or turn["to_call"], "turn": turn["turn"]}
        client.send("Move", move), client.send("Move", move)
        assert client.next("Error") in ("That turn is over.", "You have no seat at this table.")
        turn = client.next("YourTurn", "GameEnd")
    assert turn["stack"] in (0, 2000)
    assert "50,000" in person.page("/dashboard/")
    assert site.get(f"/api/hands?game={person.table}").json()["items"]


def test_a_dropped_socket_resumes_and_the_api_can_move_but_spectators_wait(site):
    person = Person(site, "dropper")
    token = person.new_token()
    first = person.sit()
    turn = first.next("YourTurn")
    first.socket.close()
    assert site.get(f"/api/tables/{person.table}/state").status_code == 404
    again = Client(site, f"/ws/play/{person.table}/")
    again.send("Auth", token)
    history = again.next("MoveHistory")
    assert [bool(player["cards"]) for player in history["players"]] == [True, False]
    assert again.next("YourTurn")["turn"] == turn["turn"]
    move = {"raise_amt": -1, "turn": turn["turn"]}
    codes = [
        requests.post(
            f"{site.url}/api/tables/{person.table}/move", json=move, headers={"Authorization": f"Bearer {token}"}
        ).status_code
        for _ in range(2)
    ]
    assert codes == [200, 400]
    assert again.next("Move")["over"]
    assert [player["cards"] for player in Client(site, f"/ws/tables/{person.table}/").next("Hand")["players"]] == [
        None,
        None,
    ]


def test_nobody_else_gets_a_persons_seat(site):
    person, other = Person(site, "sitter"), Person(site, "intruder")
    turn = person.sit().next("YourTurn")
    intruder, visitor = other.connect(person.table), Client(site, f"/ws/play/{person.table}/")
    assert intruder.next("Error", "AuthSuccess") == "You have no seat at this table."
    for credential in (None, "2", 2):
        visitor.send("Auth", credential)
        visitor.next("Error", "AuthSuccess")
        assert visitor.kind == "Error"
    intruder.send("Move", {"raise_amt": -1, "turn": turn["turn"]})
    assert intruder.next("Error") == "Send Auth first."


def test_three_timeouts_stand_a_person_up(site):
    person = Person(site, "sleeper")
    person.sit().next("GameEnd")
    assert site.get("/api/statistics?user=sleeper&kind=practice").json()["faults"]["timeout"] >= 3


def test_an_admin_seats_a_person_at_a_cash_table(site):
    person = Person(site, "guest")
    table = site.shell("""
from tables import controls, people
table = Table.objects.get(name="Demo heads-up")
controls.assign(User.objects.get(username="admin"), people.player_of(User.objects.get(username="guest")), table)
print(table.pk)""")
    until(lambda: "You have a seat at Demo heads-up" in person.page("/dashboard/"))
    client = person.connect(table)
    client.next("YourTurn")
    person.submit(f"/tables/{table}/stand/")
    stack = client.next("GameEnd")["stack"]
    assert f"{48_000 + stack:,}" in person.page("/dashboard/")


def test_an_oversized_upload_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(b"POST /dashboard/upload/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert b"An upload may have 1 MB" in connection.recv(1000)


def test_damaged_messages_never_break_a_socket(site):
    person = Person(site, "fuzzer")
    person.sit()
    samples = ['{"kind": "Move", "value": {"raise_amt": 7, "turn": 99}}', '{"kind": "Auth", "value": "pks_x"}']
    messages = list(damaged(samples, [*'"{}[]:,-.e\\', "", "9" * 40, "null", "\\u0000", "\\ud800"], 400))
    for first in range(0, len(messages), 50):  # each socket stays within its allowance
        client = person.connect()
        for text in messages[first : first + 50]:
            client.socket.send(text)
        client.send("Ping")
        assert client.next("Pong") is None
