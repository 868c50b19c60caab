"""daphne, with the two bounds that it lacks: on what a request may hold, and on what waits to be sent."""

import asyncio
import contextlib
import gc
import os
import resource
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

from daphne import http_protocol, server
from django.conf import settings
from django.urls import get_resolver
from twisted.internet import reactor

OPEN_FILES = 65536  # one for each spectator
MAX_SOCKET_MESSAGE = 256 * 1024  # it applies in both directions


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Twisted would write any body to disk before Django could refuse it."""

    _received = 0

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._admit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._admit(self._received):
            super().handleContentChunk(data)

    def _admit(self, size: int) -> bool:
        megabytes = settings.BOT_LIMITS.megabytes
        if size <= (megabytes + 1) * 2**20:
            return True
        text = b"An upload may have %d MB, and this has more.\n" % megabytes
        head = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: %d\r\n\r\n" % len(text)
        if not self.channel.transport.disconnecting:
            self.channel.transport.write(head + text)
            self.channel.transport.loseConnection()
        return False


class Valve(asyncio.Event):
    """A Twisted producer that is set while the client keeps up."""

    pauseProducing = asyncio.Event.clear  # noqa: N815
    resumeProducing = stopProducing = asyncio.Event.set  # noqa: N815


class Server(server.Server):  # type: ignore[misc]
    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if not (message.get("more_body") and protocol.channel):
            await super().handle_reply(protocol, message)
            return
        valve = Valve()
        valve.set()
        protocol.registerProducer(valve, True)
        try:
            await super().handle_reply(protocol, message)
            await valve.wait()
        finally:
            if getattr(protocol, "channel", None):
                protocol.unregisterProducer()

    def adopt(self, listener: socket.socket) -> None:
        reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)


def serve(application: Any, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    with contextlib.suppress(ValueError, OSError):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, OPEN_FILES) if most > 0 else OPEN_FILES, most))
    http_protocol.WebRequest = BoundedRequest  # daphne offers no way to choose it
    web = Server(application, ["none"], signal_handlers=False, websocket_max_message_size=MAX_SOCKET_MESSAGE)
    web.endpoints = []  # the socket is bound already, so that a port in use is found before anything starts

    def start() -> None:
        listener.setblocking(False)
        web.adopt(listener)
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_event_loop().add_signal_handler(stop, _stop)
        _keep_pauses_short()
        on_ready()

    web.ready_callable = start
    web.run()


def _keep_pauses_short() -> None:
    """Every socket waits while the collector runs, and after each write the loop waits for the interpreter."""
    get_resolver().url_patterns  # noqa: B018  (which imports every view)
    gc.freeze()
    gc.set_threshold(5000, 5, 100)  # a full collection takes a quarter of a second with 2,000 spectators
    sys.setswitchinterval(0.0005)


def _stop() -> None:
    """At once: only committed hands count, and any dealers and bots die with this process."""
    sys.stdout.flush()
    os._exit(0)
