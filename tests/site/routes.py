"""Every route of ours, so that a new one cannot escape the tests that walk them all."""

import re

from django.urls import get_resolver

from histories.exports import FORMATS
from pokersite.asgi import ROUTES

OTHERS = ("admin/", "accounts/")  # Django's and allauth's own
ANY = {
    "key_id": 1,
    "token_id": 1,
    "user_id": 1,
    "event_id": 1,
    "match_id": 1,
    "key": "python",
    "invitation": "x",
    "verb": "pause",
}


def patterns(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        if not hasattr(entry, "url_patterns"):
            yield route
        elif route not in OTHERS:
            yield from patterns(entry, route)


def fill(route, values):
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: str((ANY | values)[blank[1]]), route)


def paths(values):
    return {fill(route, values | {"ending": ending}) for route in patterns() for ending in FORMATS}


def sockets(table_id):
    return [fill(route, {"table_id": table_id}) for route in ROUTES]
