"""Limits on how often something may be asked for. allauth has its own for logins and sign-ups."""

import ipaddress
import logging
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
    "SSH connections": (0, 1500),
}

log = logging.getLogger(__name__)


def _network(address: str) -> str:
    """One IPv6 machine can use any address of its /64."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def count(action: str, who: User | str) -> None:
    """Count one more by a user, or by a visitor at an address."""
    most = LIMITS[action][isinstance(who, str)]
    whose = who.pk if isinstance(who, User) else _network(who)
    key = f"throttle:{action.replace(' ', '')}:{whose}:{time.time() // 60:.0f}"
    try:
        so_far = 1 if cache.add(key, 1, 120) else cache.incr(key)
    except (RedisError, ValueError):  # the latter if the cache was emptied in between
        return  # better unlimited for a moment than closed
    if so_far == most + 1:
        log.warning("%s is over the limit of %s %s a minute", who, most, action)
    if so_far > most:
        raise TooOftenError(f"That is more than {most:,} {action} in a minute. Wait a moment.")


def count_request(action: str, request: HttpRequest, user: User | None) -> None:
    count(action, user or get_adapter().get_client_ip(request))
