import json

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pokersite.asgi import application
from tables import consumers, hub
from tests.site import room


@pytest.fixture(autouse=True)
def _one_look(monkeypatch):
    monkeypatch.setattr(hub, "REFRESH_SECONDS", 600)


def test_queries_do_not_grow_with_the_audience(monkeypatch):
    table = room.table()
    room.crowd(2), room.settle(), room.run(table, 1)

    async def watch(viewers):
        sockets = [WebsocketCommunicator(application, "/ws/watch/") for _ in range(viewers)]
        for socket in sockets:
            await socket.connect(10)
            assert [(await socket.receive_json_from(10))["kind"] for _ in range(2)] == ["Tables", "Hand"]

    def queries(viewers):
        monkeypatch.setattr(consumers, "hub", hub.Hub())
        with CaptureQueriesContext(connection) as captured:
            async_to_sync(watch)(viewers)
        return len(captured)

    assert queries(30) == queries(1) > 0


@pytest.mark.parametrize("acknowledges", [True, False])
def test_a_client_that_never_says_seen_is_sent_a_bounded_amount(monkeypatch, acknowledges):
    monkeypatch.setattr(consumers, "hub", own := hub.Hub())

    async def watch():
        socket, kinds = WebsocketCommunicator(application, "/ws/watch/"), []
        await socket.connect(10), await socket.receive_from(10)
        for number in range(1, 9):
            await own._show({"table": 1, "number": number, "starts": 0, "frames": "x" * 300_000})
            if acknowledges:
                await socket.send_json_to({"kind": "Seen"}), await socket.send_json_to({"kind": "Ping"})
                kinds += [(await socket.receive_json_from(10))["kind"] for _ in range(2)]
        return kinds or [json.loads((await socket.receive_output(10)).get("text", "{}")).get("kind") for _ in range(6)]

    assert async_to_sync(watch)() == (["Hand", "Pong"] * 8 if acknowledges else ["Hand"] * 4 + ["Error", None])
