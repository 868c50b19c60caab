from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from pokersite.boot import set_up_django

set_up_django()

from tables.consumers import Playing, Watching  # noqa: E402

ROUTES: dict[str, Any] = {
    "ws/watch/": Watching.as_asgi(),
    "ws/tables/<int:table_id>/": Watching.as_asgi(),
    "ws/play/<int:table_id>/": AuthMiddlewareStack(Playing.as_asgi()),
}
denier: Any = WebsocketDenier.as_asgi()
patterns: list[Any] = [*(path(route, consumer) for route, consumer in ROUTES.items()), re_path("", denier)]
router = URLRouter(patterns)


def is_own_origin(headers: dict[bytes, bytes]) -> bool:
    """Programs send no Origin. A browser always does, and another port of our host is another site."""
    origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
    if b"origin" not in headers or origin == settings.SITE_URL:
        return True
    return origin in (f"http://{host}", f"https://{host}") and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    await (router if is_own_origin(dict(scope["headers"])) else denier)(scope, receive, send)


application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
