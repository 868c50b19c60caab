"""Each user's repository: where it is, who may use it, and its size."""

import os
import shutil
import subprocess
from collections.abc import Container
from pathlib import Path

from django.conf import settings
from django.db.models import F

from accounts.errors import RefusedError
from accounts.models import User
from accounts.viewers import Viewer
from submissions.models import Repository

BRANCHES = ("main", "master")
ENVIRONMENT = {
    "PATH": os.environ.get("PATH", os.defpath),
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ALLOC_LIMIT": "512m",  # a small pack can describe a huge object
}


def url(owner: User) -> str:
    if settings.SSH_PORT == 22:
        return f"git@{settings.SITE_HOST}:{owner.username}.git"
    return f"ssh://git@{settings.SITE_HOST}:{settings.SSH_PORT}/{owner.username}.git"


def reset(owner: User) -> None:
    """The SSH process removes the old folder at its next sweep."""
    Repository.objects.filter(owner=owner).update(generation=F("generation") + 1, size=0, head="", trees={})


def root() -> Path:
    return Path(settings.DATA_DIR, "repositories")


def folder(repository: Repository) -> Path:
    return root() / f"{repository.owner_id}-{repository.generation}.git"


def git(repository: Repository, *arguments: str, stdin: bytes = b"") -> bytes:
    command = ["git", f"--git-dir={folder(repository)}", *arguments]
    return subprocess.run(command, input=stdin, env=ENVIRONMENT, capture_output=True, check=True).stdout


def open_for(user: User, name: str) -> Repository:
    """The repository of the user called `name`, made if it is new, provided that `user` may use it."""
    owner = User.objects.filter(username__iexact=name, is_active=True, pk__in=Viewer(user).works_for).first()
    if not owner:
        raise RefusedError(f"This key is {user}'s, and cannot use that repository. Yours is {url(user)}")
    repository = Repository.objects.get_or_create(owner=owner)[0]
    if not (folder(repository) / "objects").exists():
        create(repository)
    return repository


def create(repository: Repository, branch: str = BRANCHES[0]) -> None:
    root().mkdir(exist_ok=True)
    git(repository, "init", "--bare", "--template=", f"--initial-branch={branch}")


def refs(repository: Repository) -> dict[str, str]:
    lines = git(repository, "for-each-ref", "--format=%(refname) %(objectname)").decode(errors="replace").split("\n")
    return {name: commit for name, _, commit in (line.rpartition(" ") for line in lines if line)}


def default_branch(repository: Repository) -> tuple[str, str]:
    """Its name and commit. The first of `BRANCHES` to be pushed becomes it, so that a clone checks it out."""
    known, head = refs(repository), git(repository, "symbolic-ref", "HEAD").decode().strip()
    if head not in known and (pushed := [ref for name in BRANCHES if (ref := f"refs/heads/{name}") in known]):
        git(repository, "symbolic-ref", "HEAD", head := pushed[0])
    return head.removeprefix("refs/heads/"), known.get(head, "")


def follow_rename(repository: Repository, new_refs: Container[str]) -> None:
    """A new `main` that holds all of `master`, or the other way round, takes over as the default."""
    _, commit = default_branch(repository)
    for ref in (f"refs/heads/{name}" for name in BRANCHES):
        if commit and ref in new_refs and git(repository, "for-each-ref", "--contains", commit, ref):
            git(repository, "symbolic-ref", "HEAD", ref)
            return


def measure(repository: Repository) -> int:
    files = (Path(parent, name) for parent, _, names in os.walk(folder(repository)) for name in names)
    size = sum(file.stat().st_size for file in files if file.exists())
    Repository.objects.filter(pk=repository.pk, generation=repository.generation).update(size=size)
    return size


def remove_stale_folders() -> None:
    """Those of repositories that were reset, and of deleted accounts."""
    present = set(root().glob("*.git"))  # listed first, so that one made meanwhile is not taken for stale
    for stale in present - set(map(folder, Repository.objects.all())):
        shutil.rmtree(stale, ignore_errors=True)
