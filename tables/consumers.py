"""The sockets. Every message is {"kind": ..., "value": ...}; docs/formats.md lists them."""

import time
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts import tokens
from accounts.errors import RefusedError
from accounts.models import User
from tables import people
from tables.hub import hub, message
from tables.models import Seat

MAX_MESSAGE_LENGTH = 1024
MESSAGES_A_SECOND, BURST = 10, 100
UNSEEN_BYTES = 2**20  # daphne would buffer any amount for a client that does not read
POLICY_VIOLATION, TRY_AGAIN = 4008, 4013


class Envelope(msgspec.Struct):
    kind: str
    value: msgspec.Raw = msgspec.Raw(b"null")


class Move(msgspec.Struct):
    raise_amt: int
    turn: int


class Socket(AsyncWebsocketConsumer):
    """Keeps a client within its limits."""

    _credit = UNSEEN_BYTES
    _allowance, _last_heard = float(BURST), 0.0
    _closed = False

    async def deliver(self, text: str) -> None:
        if self._closed:
            return
        self._credit -= len(text)
        await self.send(text)
        if self._credit < 0:
            await self.turn_away("Send Seen now and then to be sent more.", TRY_AGAIN)

    async def turn_away(self, why: str, code: int = POLICY_VIOLATION) -> None:
        if not self._closed:
            self._closed = True
            await self.send(message("Error", why))
            await self.close(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._last_heard) * MESSAGES_A_SECOND) - 1
        self._last_heard = now
        if self._closed or self._allowance < 0:
            return await self.turn_away("Too many messages.")
        if text_data is None or len(text_data) > MAX_MESSAGE_LENGTH:
            return await self.turn_away(f"A message is text of up to {MAX_MESSAGE_LENGTH} characters.")
        try:
            envelope = msgspec.json.decode(text_data, type=Envelope)
            await self.handle(envelope.kind, envelope.value)
        except (msgspec.DecodeError, RecursionError, RefusedError) as error:
            await self.deliver(message("Error", str(error)))

    async def handle(self, kind: str, value: msgspec.Raw) -> None:
        if kind == "Ping":
            await self.deliver(message("Pong"))
        elif kind == "Seen":
            self._credit = UNSEEN_BYTES
        else:
            raise RefusedError(f"This socket takes no {kind[:30]!r} message.")


class Watching(Socket):
    channel_layer_alias = "none"  # the hub listens for all
    table_id: int | None = None

    async def connect(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"].get("table_id")
        await self.accept()
        await hub.join(self)

    async def disconnect(self, code: int) -> None:
        hub.leave(self)


class Playing(Socket):
    _user: User | None = None
    _group = ""

    async def connect(self) -> None:
        self._table_id = self.scope["url_route"]["kwargs"]["table_id"]
        await self.accept()

    async def disconnect(self, code: int) -> None:
        if self._group:
            await self.channel_layer.group_discard(self._group, self.channel_name)

    async def handle(self, kind: str, value: msgspec.Raw) -> None:
        if kind == "Auth":
            await self._take_seat(msgspec.json.decode(value, type=str | None))
        elif kind == "Move":
            if not self._user:
                raise RefusedError("Send Auth first.")
            move = msgspec.json.decode(value, type=Move)
            await database_sync_to_async(people.submit_move)(self._user, self._table_id, move.turn, move.raise_amt)
        else:
            await super().handle(kind, value)

    async def _take_seat(self, token: str | None) -> None:
        user = await database_sync_to_async(tokens.user_of)(token) if token else self.scope["user"]
        if not isinstance(user, User):
            raise RefusedError("Log in, or send an API token.")
        seat = await self._seat(user)
        await self.disconnect(0)
        self._user, self._group = user, people.group(seat)
        await self.channel_layer.group_add(self._group, self.channel_name)
        seat = await self._seat(user)  # again, so that nothing falls between this and the group's messages
        await self.deliver(message("AuthSuccess", {"user": user.username}))
        await self.deliver(message("MoveHistory", seat.view))
        if turn := people.open_turn(seat):
            await self.deliver(message("YourTurn", turn))

    async def _seat(self, user: User) -> Seat:
        if not (seat := await database_sync_to_async(people.seat_of)(user, self._table_id)):
            raise RefusedError("You have no seat at this table.")
        return seat

    async def relay(self, event: dict[str, Any]) -> None:
        await self.deliver(message(event["kind"], event["value"]))
