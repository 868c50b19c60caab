"""Leaving the site: taking one's data along, and deleting the account."""

import secrets
import tempfile
import zipfile
from typing import IO, Any

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from msgspec import json

from accounts import ledger
from accounts.errors import RefusedError
from accounts.models import User
from accounts.names import DELETED_PREFIX
from histories import logs
from histories.exports import spreadsheet
from histories.selection import Selection
from submissions import code, versions
from submissions.models import Player, Repository, Version
from tables import credits
from tables.models import Command, Seat, Standing

LOGINS = ("account.EmailAddress", "socialaccount.SocialAccount", "mfa.Authenticator")


def archive(user: User) -> IO[bytes]:
    """A zip, in a temporary file. Hands can run to millions, so they have their own, streamed export."""
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        for name, content in _records(user).items():
            bundle.writestr(f"{name}.json", json.format(json.encode(content)))
        bundle.writestr("statistics.csv", "".join(spreadsheet.lines(Selection(user=user))))
        for version in Version.objects.filter(player__owner=user).select_related("player"):
            for path, content in code.files(version):
                bundle.writestr(f"code/{version.player.name}/v{version.number}/{path}", content)
    file.seek(0)
    return file


def _records(user: User) -> dict[str, Any]:
    own, account = {"player__owner": user}, credits.account_of(user)
    profile = User.objects.filter(pk=user.pk).values("username", "email", "display_name", "about", "date_joined")
    lines = (ledger.line(account, entry) for entry in ledger.history(account).order_by("pk"))
    return {
        "account": {
            **profile.get(),
            "email_addresses": list(apps.get_model(LOGINS[0]).objects.filter(user=user).values("email", "verified")),
            "teammates": list(user.teammates.values_list("username", flat=True)),
            "ssh_keys": list(user.ssh_keys.values("name", "public_key", "added", "last_used")),
        },
        "statement": [
            {"made": entry.made, "reason": entry.reason, "memo": entry.memo, "change": change, "balance": balance}
            for entry, change, balance in lines
        ],
        "settings": list(
            Standing.objects.filter(**own).values("player__name", "sits", "stakes", "limits", "stop_loss")
        ),
        "versions": list(
            Version.objects.filter(**own).values("player__name", "number", "commit", "created", "verdict")
        ),
        "faults": list(logs.faults(**own).values("player__name", "hand", "kind", "cause", "text", "happened")),
        "logs": list(logs.printouts(**own).values("player__name", "notes")),
    }


@transaction.atomic
def delete_account(user: User) -> None:
    """The rows stay, nameless, because the ledger and other people's hands refer to them."""
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        raise RefusedError("You are the only admin. Make someone else an admin first.")
    Seat.objects.filter(player__owner=user).update(leaving=True)
    Command.objects.filter(player__owner=user).update(text="About a deleted account's Player", outcome="")
    for model, rows in ((User, [user]), (Player, user.players.all())):
        logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
        logged.filter(object_id__in=[row.pk for row in rows]).update(object_repr="(deleted)")
    for player in user.players.all():
        for version in player.versions.all():
            versions.delete(version)
        player.versions.update(entry="", commit="")
        logs.erase(player)
        name = player.name if player.is_person else f"bot-{player.pk}-{secrets.token_hex(2)}"
        user.players.filter(pk=player.pk).update(name=name, retired=True, benched="", barred="")
    for name in LOGINS:
        apps.get_model(name).objects.filter(user=user).delete()
    for own in (user.ssh_keys.all(), user.tokens.all(), Repository.objects.filter(owner=user)):
        own.delete()
    user.teammates.clear()
    user.teams.clear()
    user.username = f"{DELETED_PREFIX}{user.pk}"
    user.email = user.first_name = user.last_name = user.display_name = user.about = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.deleted = True
    user.set_unusable_password()
    user.save()
