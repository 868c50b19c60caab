"""Limits on how often something may be asked for. allauth has its own for logins and sign-ups."""

import time

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest
from redis import RedisError

from accounts.errors import TooOftenError
from accounts.models import User

# A minute, for a user and for an address. Users count on their own, so a lecture hall on one address is not locked out.
LIMITS = {
    "API requests": (1200, 3000),
    "exports": (20, 60),
    "uploads": (30, 0),
    "git commands": (60, 0),
    "SSH connections": (0, 600),
}


def count(action: str, who: User | str) -> None:
    """Count one more by a user, or by a visitor at an address."""
    most = LIMITS[action][isinstance(who, str)]
    key = f"throttle:{action.replace(' ', '')}:{who.pk if isinstance(who, User) else who}:{time.time() // 60:.0f}"
    try:
        so_far = 1 if cache.add(key, 1, 120) else cache.incr(key)
    except RedisError:
        return  # better unlimited for a moment than closed
    if so_far > most:
        raise TooOftenError(f"That is more than {most:,} {action} in a minute. Wait a moment.")


def count_request(action: str, request: HttpRequest, user: User | None) -> None:
    count(action, user or get_adapter().get_client_ip(request))
