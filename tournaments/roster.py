"""Entering a list of teams from a spreadsheet."""

from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mass_mail
from django.db import transaction

from accounts.errors import RefusedError
from accounts.models import User
from accounts.passwords import reset_link
from submissions import versions
from submissions.models import PERSON_NAME, Player
from tournaments import entrants
from tournaments.models import Event
from tournaments.sheet import Row

MAX_BYTES = 2**20


class Outcome(NamedTuple):
    row: Row
    text: str
    failed: bool = False


def load(event: Event, rows: list[Row], for_real: bool) -> list[Outcome]:
    """All or nothing. A preview does the very same, and takes it back."""
    outcomes, new_users = [], list[User]()
    with transaction.atomic():
        for row in rows:
            try:
                with transaction.atomic():
                    outcomes.append(Outcome(row, _enter(event, row, new_users)))
            except RefusedError as refusal:
                outcomes.append(Outcome(row, str(refusal), failed=True))
            except ValidationError as error:
                outcomes.append(Outcome(row, _by_column(error), failed=True))
        if not for_real or any(outcome.failed for outcome in outcomes):
            transaction.set_rollback(True)
            return outcomes
    _invite(event, new_users)
    return outcomes


def _by_column(error: ValidationError) -> str:
    return " ".join(
        f"{field.removeprefix('display_').capitalize()}: {texts[-1]}" for field, texts in error.message_dict.items()
    )


def _enter(event: Event, row: Row, new_users: list[User]) -> str:
    if row.problem:
        raise RefusedError(row.problem)
    user = User.objects.filter(username__iexact=row.username).first()
    holder = User.objects.filter(emailaddress__email__iexact=row.email).first()
    if holder and holder != user:
        raise RefusedError(f"That address is {holder}'s.")
    if is_new := not user:
        user = User(username=row.username, email=row.email.lower(), display_name=row.name)
        user.set_unusable_password()
        user.full_clean()
        user.save()
        if user.email:
            EmailAddress.objects.create(user=user, email=user.email, primary=True)
        new_users.append(user)
    elif row.email and user.email and not holder:
        raise RefusedError(
            f"{user} exists with another address, so may be someone else. Leave the address out to enter them."
        )
    assert user
    entrants.enter(event, player := _player(user, row.player))
    remark = ", with a new account" if is_new else "" if player.current_id else ", which has no working bot yet"
    return f"Enters {player}{remark}."


def _player(user: User, name: str) -> Player:
    own = [] if name else list(user.players.filter(retired=False).exclude(name=PERSON_NAME))
    own = [player for player in own if player.current_id] or own
    if len(own) > 1:
        raise RefusedError(f"{user} has several Players. Name one in a player column.")
    return own[0] if own else versions.player_named(user, name or user.username)


def _invite(event: Event, users: list[User]) -> None:
    def letter(user: User) -> tuple[str, str, None, list[str]]:
        text = f"You are entered in {event}, as {user}. Set your password within three days:\n\n{reset_link(user)}\n"
        return f"[Pokersite] {' '.join(event.name.split())}", text, None, [user.email]

    if settings.HAS_MAIL_SERVER:
        # A failure loses nothing, since the links can be downloaded.
        send_mass_mail([letter(user) for user in users if user.email], fail_silently=True)
