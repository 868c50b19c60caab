"""Teammates may work on a user's Players and see their cards, but not spend or manage the account."""

from django.db import transaction

from accounts.errors import RefusedError
from accounts.models import User, new_invitation

MAX_TEAMMATES = 3


@transaction.atomic
def join(owner: User, teammate: User) -> None:
    User.objects.select_for_update().get(pk=owner.pk)
    if owner == teammate:
        raise RefusedError("This is your own invitation. Send the link to a teammate.")
    if owner.teammates.exclude(pk=teammate.pk).count() >= MAX_TEAMMATES:
        raise RefusedError(f"{owner} already has {MAX_TEAMMATES} teammates.")
    owner.teammates.add(teammate)


def remove(owner: User, teammate: User) -> None:
    owner.teammates.remove(teammate)
    renew_invitation(owner)  # or the old link would let them back in


def renew_invitation(owner: User) -> None:
    owner.invitation = new_invitation()
    owner.save(update_fields=["invitation"])
