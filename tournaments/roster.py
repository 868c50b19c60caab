"""Entering a list of teams from a spreadsheet."""

import csv
import io
import re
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
from tournaments import entrants
from tournaments.models import MAX_ENTRANTS, Event

MAX_BYTES = 2**20
HEADERS = {
    "username": ("username", "user", "login", "team"),
    "email": ("email", "emailaddress", "mail"),
    "name": ("name", "fullname", "displayname", "teamname"),
    "player": ("player", "playername", "bot", "botname"),
}


class Row(NamedTuple):
    line: int
    username: str = ""
    email: str = ""
    name: str = ""
    player: str = ""


class Outcome(NamedTuple):
    row: Row
    text: str
    failed: bool = False


def parse(text: str) -> list[Row]:
    """The header is the first row with a username column, whatever the separator and whatever stands above it."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            for header in reader:
                if "username" in (columns := _columns(header)):
                    cells = ((reader.line_num, [cell.strip() for cell in row] + [""] * len(header)) for row in reader)
                    return _checked(
                        [Row(n, **{key: row[at] for key, at in columns.items()}) for n, row in cells if any(row)]
                    )
        except csv.Error as error:
            raise RefusedError(f"Line {reader.line_num} cannot be read: {error}.") from None
    raise RefusedError("No row has a column called username. The other columns are email, name and player.")


def _columns(header: list[str]) -> dict[str, int]:
    titles = [re.sub(r"[\s_-]", "", title.lower()) for title in header]
    found = {key: next((titles.index(name) for name in names if name in titles), -1) for key, names in HEADERS.items()}
    return {key: index for key, index in found.items() if index >= 0}


def _checked(rows: list[Row]) -> list[Row]:
    if not 0 < len(rows) <= MAX_ENTRANTS:
        raise RefusedError(f"A roster has 1 to {MAX_ENTRANTS} rows below its header, and this has {len(rows):,}.")
    return rows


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
                outcomes.append(Outcome(row, " ".join(error.messages), failed=True))
        if not for_real or any(outcome.failed for outcome in outcomes):
            transaction.set_rollback(True)
            return outcomes
    _invite(event, new_users)
    return outcomes


def _enter(event: Event, row: Row, new_users: list[User]) -> str:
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
    own = list(user.players.filter(retired=False).exclude(current=None))
    player = own[0] if len(own) == 1 and not row.player else None
    if len(own) > 1 and not row.player:
        raise RefusedError(f"{user} has several Players. Name one in a player column.")
    player = player or versions.player_named(user, row.player or user.username)
    entrants.enter(event, player)
    return f"Enters {player}{', with a new account' if is_new else ''}."


def _invite(event: Event, users: list[User]) -> None:
    def letter(user: User) -> tuple[str, str, None, list[str]]:
        text = f"You are entered in {event}, as {user}. Set your password within three days:\n\n{reset_link(user)}\n"
        return f"[Pokersite] {' '.join(event.name.split())}", text, None, [user.email]

    if settings.HAS_MAIL_SERVER:
        send_mass_mail(
            [letter(user) for user in users if user.email], fail_silently=True
        )  # the links can be downloaded
