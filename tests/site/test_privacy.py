"""Nobody learns a card that they may not see.

The proof is a swap: every hidden card in the database is changed, the statistics are counted again, and
all that a viewer can fetch must stay the same to the byte. For those who may see the cards, it must not.
"""

import json
import re
from unittest import mock

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.core.cache import cache
from msgspec import msgpack

from accounts import teams
from histories.hands import open_blocks
from histories.models import Block, Summary
from holdem import blocks, counting
from holdem.tally import Tally
from jobs import leases
from pokersite.asgi import application
from tables import consumers, show
from tables.hub import Hub
from tables.models import Table
from tests.site import room, routes

# It folds, calls and shoves, and prints its cards, but its play does not depend on them.
BOT = """
import random
def bet(s):
    print("holding", s.player_cards)
    if s.hand_number % 9 == 0:
        raise ValueError(f"holding {s.player_cards}")
    return random.choice([-1, -1, s.to_call, s.to_call, s.min_raise, s.max_raise if s.hand_number % 5 == 0 else 0])
"""
HANDS = 30
CHANGES_BY_ITSELF = r'value="\w{64}"|(Database|Free disk)</th>.*'  # the CSRF token, and the health page's sizes
FILTERS = [
    "",
    "showdown=no",
    "result=lost",
    "position=BB",
    "mark=vpip",
    "fault=on",
    "min_pot=3",
    "holding=32o",
    "holding=22",
]


def swap_hidden_cards(victim):
    """Give the victim the lowest cards left whenever it did not show, and rebuild all that derives from cards."""
    tallies = {}
    for block in open_blocks(Block.objects.order_by("pk")):
        me, replays = block.players.index(victim), list(block.content.replays())
        for replay in replays:
            if me not in replay.shown:
                cards = bytearray(replay.record.cards)
                cards[5 + 2 * me : 7 + 2 * me] = [card for card in range(52) if card not in cards][:2]
                replay.record.cards = bytes(cards)
        block.row.data = blocks.pack(block.content.stakes, [replay.record for replay in replays])
        block.row.save()
        hands = [counting.Finished(replay.hand, replay.record, replay.awards) for replay in replays]
        for player, tally in zip(
            block.players, counting.count(hands, [str(p.pk) for p in block.players], 10), strict=True
        ):
            tallies.setdefault(player, Tally()).add(tally.tally)
    for summary in Summary.objects.all():
        tally = tallies[summary.player]
        tally.counts = msgpack.decode(summary.tally, type=Tally).counts | tally.counts  # the faults stay
        tally.extremes = [extreme._replace(game_id=summary.game_id) for extreme in tally.extremes]
        Summary.objects.filter(pk=summary.pk).update(tally=msgpack.encode(tally))


def broadcast(table, hand):
    def job(lease):
        showing = show.Show(Table(pk=table.pk), lease.renew)
        showing._next = hand
        showing.advance()

    leases.work_on(Table.objects.all(), table.pk, job)


def socket_messages(path, browser):
    async def listen():
        cookie = f"sessionid={browser.cookies['sessionid'].value}" if browser.cookies.get("sessionid") else ""
        socket = WebsocketCommunicator(application, path, [(b"cookie", cookie.encode())])
        await socket.connect()
        await socket.send_json_to({"kind": "Auth"})
        messages = [await socket.receive_json_from(10)]
        while messages[-1]["kind"] != "Error":
            messages.append(await socket.receive_json_from(10))
        await socket.disconnect()
        return re.sub(r'"(elapsed|starts)": [\d.]+', "", json.dumps(messages))

    with mock.patch.object(consumers, "hub", Hub()):  # a hub belongs to one event loop
        return async_to_sync(listen)()


def everything(who, table, victim):
    browser, api = room.browser(who), room.api(who)
    paths = set()
    for number in range(1, HANDS + 1):
        values = {"player_id": victim.pk, "table_id": table.pk, "game_id": table.pk, "username": "alice"}
        paths |= {path for path in routes.paths(values | {"number": number}) if number == 1 or "hands/" in path}
    paths |= {
        f"{path}?player={victim.pk}&{more}"
        for path in paths
        for more in FILTERS
        if re.search(r"hands/?$|export|statistics", path)
    }
    seen = {}
    for path in paths:
        cache.clear()  # of the rate limits
        response = (api if path.startswith("/api/") else browser).get(path)
        assert response.status_code < 500
        is_zip = "my-data" in path or "download" in path or "starters" in path
        seen[path] = re.sub(CHANGES_BY_ITSELF, "", "" if is_zip else room.body(response))
    broadcast(
        table, next(hand for hand in room.played(table) if hand.block.players.index(victim) not in hand.replay.shown)
    )
    return seen | {path: socket_messages(path, browser) for path in routes.sockets(table.pk)}


@pytest.mark.parametrize("role", ["visitor", "rival", "staff", "teammate", "owner", "admin"])
def test_hidden_cards_reach_only_insiders(role, alice, bob, admin, clock):
    teams.join(alice, teammate := room.user("carol"))
    victim, _, _ = (
        room.player(alice, BOT, stop_loss=999),
        room.player(bob, stop_loss=999),
        room.player(room.user("dave"), stop_loss=999),
    )
    table = room.table()
    room.settle()
    while table.game.hands < HANDS:
        room.run(table, HANDS - table.game.hands)
    staff = room.user("staff", is_staff=True)
    who = {"visitor": None, "rival": bob, "staff": staff, "teammate": teammate, "owner": alice, "admin": admin}[role]

    before = everything(who, table, victim)
    swap_hidden_cards(victim)
    after = everything(who, table, victim)
    changed = {path for path in before if before[path] != after[path] and path != "/dashboard/tokens/"}
    printed = {path for path, text in before.items() if re.search(r"holding \[", text)}
    assert len(before) > 200
    if role in ("visitor", "rival", "staff"):
        assert (changed, printed) == (set(), set())
    else:
        assert {f"/players/{victim.pk}/", "/hands/export.phhs", "/api/hands"} <= changed
        assert f"/players/{victim.pk}/log/" in printed
        assert not any(path.startswith("/ws/") for path in changed)
