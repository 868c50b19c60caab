"""Asking for a test game or a comparison. They cost no credits, so they are rationed."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.errors import RefusedError
from accounts.models import User
from accounts.viewers import Viewer
from dealer import comparison
from holdem.stakes import MAX_SEATS, MIN_SEATS
from submissions.models import Player, Version
from tournaments import tasks
from tournaments.models import Match

MAX_HANDS = 50_000
MAX_WAITING = 3
COMPARISON_HANDS = 6000


def available(user: User) -> QuerySet[Player]:
    """The user's and their teams' Players, one of each house bot, and those whose owners allow it."""
    allowed = Q(owner__in=Viewer(user).works_for) | Q(standing__challengeable=True, owner__is_active=True)
    players = Player.objects.filter(allowed | Q(owner=None), retired=False, barred="").exclude(current=None)
    return players.exclude(owner=None, name__contains="-").select_related("owner").order_by("owner__username", "name")


def request_game(user: User, players: list[Player], hands: int, duplicate: bool, **rules: Any) -> Match:
    if not MIN_SEATS <= len(set(players)) == len(players) <= MAX_SEATS:
        raise RefusedError(f"Choose {MIN_SEATS} to {MAX_SEATS} different Players.")
    if duplicate:
        hands += -hands % len(players)
    return _enqueue(
        Match(requested_by=user, versions=[p.current_id for p in players], hands=hands, duplicate=duplicate, **rules)
    )


def request_comparison(user: User, new: Version, old: Version | None = None, hands: int = COMPARISON_HANDS) -> Match:
    """By default, with the last working Version before it."""
    if new.player.barred:
        raise RefusedError(f"An admin benched {new.player}, so it cannot play.")
    working = new.player.versions.filter(status=Version.Status.PASSED)
    old = old or working.filter(number__lt=new.number).order_by("number").last()
    if not old or old == new or old not in working or new not in working:
        raise RefusedError("A comparison needs two Versions of one Player that have passed their checks.")
    opponents = Player.objects.filter(owner=None, name__in=comparison.OPPONENTS).exclude(pk=new.player_id)
    versions = [old.pk, *opponents.order_by("name").values_list("current", flat=True)]
    return _enqueue(Match(requested_by=user, versions=versions, newer=new, hands=hands + -hands % len(versions)))


@transaction.atomic
def _enqueue(match: Match) -> Match:
    user = User.objects.select_for_update().get(pk=match.requested_by_id or 0)
    theirs = Match.objects.filter(requested_by=user)
    if theirs.filter(status=Match.Status.WAITING).count() >= MAX_WAITING:
        raise RefusedError(f"You have {MAX_WAITING} test games under way. Wait for one to finish, or cancel it.")
    recent = theirs.filter(created__gt=timezone.now() - timedelta(days=1))
    used = sum(each.progress if each.status == Match.Status.CANCELLED else each.total_hands for each in recent)
    if match.total_hands > (left := settings.TEST_HANDS_A_DAY - used):
        raise RefusedError(
            f"You may ask for {settings.TEST_HANDS_A_DAY:,} test hands in 24 hours, and have {max(left, 0):,} left."
        )
    match.save()
    transaction.on_commit(tasks.wake_matches, robust=True)
    return match


def cancel(match: Match) -> None:
    Match.objects.filter(pk=match.pk, status=Match.Status.WAITING).update(status=Match.Status.CANCELLED, lease="")
