"""Every route of ours, so that a new one cannot escape the tests that walk them all."""

import re

from django.contrib.admindocs.views import simplify_regex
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
    "id": 1,
    "object_id": 1,
    "app_label": "tables",
    "url": "x",
    "uidb36": 1,
}


def patterns(resolver=None, prefix="", leave_out=OTHERS):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        if not hasattr(entry, "url_patterns"):
            yield route
        elif route not in leave_out:
            yield from patterns(entry, route, leave_out)


def fill(route, values):
    plain = simplify_regex(route) if route.endswith("$") else f"/{route}"
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: str((ANY | values)[blank[1]]), plain.replace("^", ""))


def paths(values):
    return {fill(route, values | {"ending": ending}) for route in patterns() for ending in FORMATS}


def sockets(table_id):
    return [fill(route, {"table_id": table_id}) for route in ROUTES]
