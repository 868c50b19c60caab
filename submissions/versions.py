"""The life of a Version, from its submission to its deletion."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.errors import RefusedError, TooOftenError
from accounts.models import User
from accounts.names import plain_name
from dealer import sandbox, sources
from dealer.sources import Source
from submissions import code, tasks
from submissions.models import PERSON_NAME, Player, Repository, Version


def submit(owner: User, name: str, source: Source, by: User | None, commit: str = "") -> Version:
    """Make a Version of `owner`'s Player `name`, and the Player if it is new, and start its check."""
    if problem := sandbox.problem():
        raise RefusedError(f"This site runs house bots only, because {problem}. Its operator can run it in Docker.")
    status = Version.Status.HELD if settings.APPROVE_VERSIONS else Version.Status.CHECKING
    hashes = source.hashes()
    blobs = code.compress(source.files, hashes)
    with transaction.atomic():
        User.objects.select_for_update().get(pk=owner.pk)  # one at a time, so that the limits hold
        _check_rate(owner)
        version = new_version(player_named(owner, name), source.entry, hashes, status, submitted_by=by, commit=commit)
        code.store(version, hashes, blobs)
        transaction.on_commit(tasks.wake_checks, robust=True)
    return version


def new_version(player: Player, entry: str, hashes: dict[str, str], status: str, **fields: object) -> Version:
    number = (player.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    digest = sources.digest(entry, hashes)
    return player.versions.create(number=number, entry=entry, digest=digest, status=status, **fields)


def _check_rate(owner: User) -> None:
    recent = Version.objects.filter(player__owner=owner, created__gt=timezone.now() - timedelta(hours=1))
    if recent.count() >= settings.VERSIONS_AN_HOUR:
        minutes = 60 - (timezone.now() - recent.earliest("created").created).seconds // 60
        raise TooOftenError(f"An account may make {settings.VERSIONS_AN_HOUR} Versions an hour. Wait {minutes} min.")


def player_named(owner: User, name: str) -> Player:
    """It is made if it is new."""
    if player := owner.players.exclude(name=PERSON_NAME).filter(name__iexact=name).first():
        if player.retired:
            raise RefusedError(f"{player.name} is retired. Bring it back on its page, or use another name.")
        return player
    try:
        plain_name(name)
    except ValidationError as error:
        raise RefusedError(f"{name[:40]!r} cannot be a Player's name. {error.message}") from None
    _check_room(owner)
    return owner.players.create(name=name)


def _check_room(owner: User) -> None:
    if owner.players.filter(retired=False).exclude(name=PERSON_NAME).count() >= settings.MAX_PLAYERS:
        raise RefusedError(f"An account may have {settings.MAX_PLAYERS} Players. Retire one to make room.")


def approve(version: Version) -> None:
    _decide(version, status=Version.Status.CHECKING)
    transaction.on_commit(tasks.wake_checks, robust=True)


def reject(version: Version, why: str) -> None:
    _decide(version, status=Version.Status.FAILED, verdict=f"An admin did not approve it: {why}")


def _decide(version: Version, **changes: str) -> None:
    if not Version.objects.filter(pk=version.pk, status=Version.Status.HELD).update(**changes):
        raise RefusedError("It is not waiting for approval.")


@transaction.atomic
def roll_back(version: Version) -> None:
    if not Version.objects.select_for_update().filter(pk=version.pk, status=Version.Status.PASSED):
        raise RefusedError("Only a Version that passed its check can play.")
    Player.objects.filter(pk=version.player_id).update(current=version, benched="")


@transaction.atomic
def delete(version: Version) -> None:
    """Its code goes, and its hands stay. If it was playing, the newest other good Version takes over."""
    # Taking the lease away stops a check that is under way from passing it.
    Version.objects.filter(pk=version.pk).update(status=Version.Status.DELETED, verdict="", details="", lease="")
    code.erase(version)
    fallback = version.player.versions.filter(status=Version.Status.PASSED).order_by("number").last()
    Player.objects.filter(current=version).update(current=fallback, benched="")


@transaction.atomic
def set_retired(player: Player, retired: bool) -> None:
    if player.retired and not retired and player.owner:
        _check_room(User.objects.select_for_update().get(pk=player.owner.pk))
    Player.objects.filter(pk=player.pk).update(retired=retired)
    Repository.objects.filter(owner=player.owner).update(head="")  # so that the sweep retries what this held up


def unbench(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(benched="")
