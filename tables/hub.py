"""One web process's share of the audience. It listens to the channel layer once, however many are watching."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Iterable
from typing import Any, Protocol

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from msgspec import json

from histories.scenes import Scene
from tables import broadcast, listing

REFRESH_SECONDS = 2

log = logging.getLogger(__name__)


class Watcher(Protocol):
    table_id: int | None  # None follows every cash table

    async def deliver(self, text: str) -> None: ...


def message(kind: str, value: Any = None) -> str:
    return json.encode({"kind": kind, "value": value}).decode()


def _hand(scene: Scene) -> str:
    return message("Hand", scene | {"elapsed": max(0, round(1000 * (time.time() - scene["starts"])))})


class Hub:
    def __init__(self) -> None:
        self._watchers: set[Watcher] = set()
        self._task: asyncio.Task[None] | None = None
        self._loaded = asyncio.Event()
        self._room: dict[str, Any] = {"tables": []}
        self._scenes: dict[int, Scene] = {}

    async def join(self, watcher: Watcher) -> None:
        if not self._task or self._task.done():
            self._loaded, self._scenes = asyncio.Event(), {}
            self._task = asyncio.create_task(self._run())
        await self._loaded.wait()
        self._watchers.add(watcher)
        await watcher.deliver(message("Tables", self._room))
        for scene in list(self._scenes.values()):
            if watcher in self._audience(scene, [watcher]):
                await watcher.deliver(_hand(scene))

    def leave(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)

    def _audience(self, scene: Scene, watchers: Iterable[Watcher]) -> list[Watcher]:
        is_cash = not any(table["practice"] for table in self._room["tables"] if table["id"] == scene["table"])
        return [each for each in watchers if each.table_id == scene["table"] or (each.table_id is None and is_cash)]

    async def _run(self) -> None:
        listening = asyncio.create_task(self._listen())
        try:
            while True:
                try:
                    await self._refresh()
                except Exception:
                    log.exception("The tables could not be read")
                self._loaded.set()
                await asyncio.sleep(REFRESH_SECONDS)
                if not self._watchers:
                    return
        finally:
            listening.cancel()

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(broadcast.WATCHERS, channel)
                try:
                    while True:
                        await self._show((await layer.receive(channel))["scene"])
                finally:
                    with contextlib.suppress(Exception):
                        await layer.group_discard(broadcast.WATCHERS, channel)
            except Exception as error:
                log.warning("The channel layer failed: %r", error)
                await asyncio.sleep(REFRESH_SECONDS)

    async def _refresh(self) -> None:
        """Follow tables as they open and close, and make up for any broadcast that was lost."""
        room, scenes = await database_sync_to_async(listing.room)()
        if room != self._room:
            self._room, text = room, message("Tables", room)
            for watcher in list(self._watchers):
                await watcher.deliver(text)
        self._scenes = {
            table["id"]: self._scenes[table["id"]] for table in room["tables"] if table["id"] in self._scenes
        }
        for scene in scenes:
            await self._show(scene)

    async def _show(self, scene: Scene) -> None:
        known = self._scenes.get(scene["table"])
        if not known or known["number"] < scene["number"]:
            self._scenes[scene["table"]], text = scene, _hand(scene)
            for watcher in self._audience(scene, self._watchers):
                await watcher.deliver(text)


hub = Hub()
