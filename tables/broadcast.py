"""Telling web processes of what has been committed. A lost message costs a moment: they also read the database."""

import asyncio
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer

WATCHERS = "watchers"

log = logging.getLogger(__name__)


def send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer
    try:
        async_to_sync(layer.group_send)(group, message)
    except Exception as error:
        log.warning("A broadcast was lost: %r", error)


class InProcessLayer(InMemoryChannelLayer):
    """Takes messages from any thread. Its parent's queues do not wake a listener on another thread's loop."""

    _loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop and not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)
