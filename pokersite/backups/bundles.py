"""Each repository in a backup, as a git bundle."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from subprocess import CalledProcessError
from zipfile import ZIP_STORED, ZipFile

from django.conf import settings

from pokersite.commands import UsageError
from pokersite.commands.output import show_progress
from pokersite.logs import first_line
from submissions.git import repositories
from submissions.models import Repository


def entry(repository_id: int) -> str:
    return f"repositories/{repository_id}"


@contextlib.contextmanager
def _working_on(folder: Path) -> Iterator[None]:
    show_progress(str(folder))
    try:
        yield
    except CalledProcessError as error:
        raise UsageError(f"git failed on {folder}: {first_line(error.stderr.decode(errors='replace'))}") from None
    except FileNotFoundError as error:
        raise UsageError(f"{error.filename} was not found") from None


def write(archive: ZipFile, repository: Repository, scratch: Path) -> str | None:
    """Returns its default branch, or None if it is empty."""
    with _working_on(folder := repositories.folder(repository)):
        if not folder.exists() or not repositories.refs(repository):
            return None
        repositories.git(repository, "bundle", "create", "--quiet", str(scratch / "bundle"), "--all")
        archive.write(scratch / "bundle", entry(repository.pk), ZIP_STORED)
        if (folder / "shallow").exists():  # which a bundle leaves out
            archive.write(folder / "shallow", f"{entry(repository.pk)}.shallow")
        return repositories.default_branch(repository)[0]


def load(archive: ZipFile, repository: Repository, branch: str) -> None:
    folder = repositories.folder(repository)
    with _working_on(folder), tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        repositories.create(repository, branch)
        if (shallow := f"{entry(repository.pk)}.shallow") in archive.namelist():
            (folder / "shallow").write_bytes(archive.read(shallow))
        repositories.git(
            repository, "fetch", "--quiet", archive.extract(entry(repository.pk), scratch), "refs/*:refs/*"
        )
