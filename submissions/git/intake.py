"""Making Versions from the head of a repository."""

import logging
import threading
from collections import defaultdict
from typing import NamedTuple

from accounts.errors import RefusedError, TooOftenError
from accounts.models import User
from dealer.errors import BadBotError
from dealer.sources import ENTRY_NAMES_TEXT
from submissions import versions
from submissions.git import repositories, trees
from submissions.models import Repository, Version

log = logging.getLogger(__name__)
_locks: dict[int, threading.Lock] = defaultdict(threading.Lock)
pushing: list[int] = []  # repositories whose pusher is waiting to hear, which the sweep leaves alone


class Intake(NamedTuple):
    versions: list[Version]
    remarks: list[str]


def after_push(repository: Repository, refs_before: dict[str, str], pusher: User) -> Intake:
    repositories.measure(repository)
    refs = repositories.refs(repository)
    if refs == refs_before:  # git refused the push and has said why, or there was nothing to send
        return Intake([], [])
    repositories.follow_rename(repository, new_refs=refs.keys() - refs_before.keys())
    branch, commit = repositories.default_branch(repository)
    if refs_before.get(f"refs/heads/{branch}", "") == commit:
        wanted = branch if commit else " or ".join(repositories.BRANCHES)
        return Intake([], [f"No new Version: only a push to {wanted} makes one. Try: git push origin HEAD:{branch}"])
    return take(repository, pusher)


def take(repository: Repository, pusher: User | None) -> Intake:
    with _locks[repository.pk]:
        row = Repository.objects.filter(pk=repository.pk, generation=repository.generation)
        _, commit = repositories.default_branch(repository)
        if not (commit and (current := row.first())):
            return Intake([], [])
        intake = Intake([], [])
        try:
            bots = trees.bots(repository, commit)
            if not bots:
                raise BadBotError(f"there is no {ENTRY_NAMES_TEXT} at the root or in bots/NAME/")
        except BadBotError as error:
            bots = {}
            intake.remarks.append(f"No new Version: {error}.")
        if trees.ROOT in bots and (
            clash := [name for name in bots if name.lower() == repository.owner.username.lower()]
        ):
            del bots[clash[0]]
            intake.remarks.append(f"{clash[0]}: no new Version: the bot at the root has that name. Rename the folder.")

        for folder, entries in bots.items():
            name = folder or repository.owner.username
            if current.trees.get(name) == trees.fingerprint(entries) and not (pusher and _is_bare(repository, name)):
                intake.remarks.append(f"{name}: no new Version: its files have not changed.")
                continue
            try:
                source = trees.read(repository, entries)
                intake.versions.append(versions.submit(repository.owner, name, source, pusher, commit))
            except TooOftenError as refusal:
                intake.remarks.append(f"{name}: no new Version yet: {refusal} It is then made without another push.")
                return intake
            except (RefusedError, BadBotError) as refusal:
                intake.remarks.append(f"{name}: no new Version: {str(refusal).rstrip('.')}.")
            else:
                current.trees[name] = trees.fingerprint(entries)
                row.update(trees=current.trees)
        row.update(head=commit)
        return intake


def _is_bare(repository: Repository, name: str) -> bool:
    """Whether the Player's Versions have all been deleted."""
    versions = Version.objects.filter(player__owner=repository.owner, player__name__iexact=name)
    return not versions.exclude(status=Version.Status.DELETED).exists()


def sweep() -> None:
    """Pick up heads that were missed, as when the site stopped just after a push."""
    repositories.remove_stale_folders()
    for repository in Repository.objects.filter(owner__is_active=True).select_related("owner"):
        if repository.pk in pushing or not repositories.folder(repository).exists():
            continue
        try:
            if repositories.default_branch(repository)[1] != repository.head:
                take(repository, None)
        except Exception:
            log.exception("%s could not be swept", repository)
