"""A backup is a zip of every table's rows, a git bundle for each repository, and the host key.

It names the migrations that its rows fit, so a later release can load them as they were and migrate on.
"""

import contextlib
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from msgspec import MsgspecError, Struct, json

from accounts.models import User
from jobs.database import snapshot
from pokersite import boot
from pokersite.backups import bundles, rows
from pokersite.commands import UsageError
from pokersite.commands.output import show_progress
from pokersite.logs import first_line
from submissions.git import repositories
from submissions.models import HostKey, Repository

MANIFEST, HOST_KEY = "pokersite.json", "ssh_host_key"


class Manifest(Struct):
    migrations: rows.Migrations
    branches: dict[int, str | None]  # the default of each repository that is not empty


@contextlib.contextmanager
def _reported(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{failure}: {error.strerror}") from None
    except DatabaseError as error:
        raise UsageError(f"{failure}: the database says: {first_line(error)}") from None
    finally:
        show_progress("")


def _host_key() -> Path:
    return Path(settings.DATA_DIR, HOST_KEY)


def write(path: Path) -> None:
    with _reported(f"{path} was not written"):
        if path.exists() and not (path.is_file() and (is_zipfile(path) or not path.stat().st_size)):
            raise UsageError(f"{path} exists and is not a backup, so it was left as it is")
        if HostKey.objects.exists() and not _host_key().exists():
            raise UsageError(f"{settings.DATA_DIR} is not the git server's data folder: make the backup where that is")
        # Under another name until it is whole and on the disk, and readable by its owner alone.
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            (unfinished := Path(scratch, "backup")).touch(0o600)
            with unfinished.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    _fill(archive, Path(scratch))
                os.fsync(file)
            unfinished.replace(path)


def _fill(archive: ZipFile, scratch: Path) -> None:
    migrations = MigrationExecutor(connection).loader.graph.leaf_nodes()
    with snapshot():
        rows.write(archive, migrations)
        kept = list(Repository.objects.all())
    # After the rows, so a repository can only be ahead of them, which the git server's sweep makes up for.
    branches = {repository.pk: bundles.write(archive, repository, scratch) for repository in kept}
    if _host_key().exists():
        archive.write(_host_key(), HOST_KEY)
    archive.writestr(MANIFEST, json.encode(Manifest(migrations, branches)))


def restore(path: Path) -> None:
    boot.is_migrated()  # which says so in one line if the database cannot be reached
    with _reported(f"{path} was not restored"):
        _refuse_a_site_with_data()
        manifest = _checked(path)
        _migrate_to(manifest.migrations)
        with ZipFile(path) as archive:
            _load(archive, manifest)
    with _reported(f"{path} was restored but not migrated, which starting the site tries again"):
        call_command("migrate", verbosity=0)


def _refuse_a_site_with_data() -> None:
    advice = "restore into a new database and data folder"
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise UsageError(f"this site has data, and was left as it is: {advice}")
    if _host_key().exists() or any(repositories.root().glob("*")):
        raise UsageError(f"{settings.DATA_DIR} has repositories or a host key, and was left as it is: {advice}")


def _checked(path: Path) -> Manifest:
    show_progress(f"Checking {path}")
    try:
        with ZipFile(path) as archive:
            manifest = json.decode(archive.read(MANIFEST), type=Manifest)
            known = MigrationExecutor(connection).loader.graph.nodes
            if unknown := [".".join(each) for each in manifest.migrations if each not in known]:
                raise UsageError(f"{path} is from a later release: this one lacks the migration {unknown[0]}")
            wanted = [
                *rows.entries(manifest.migrations),
                *(bundles.entry(n) for n, b in manifest.branches.items() if b),
            ]
            if damaged := min(set(wanted) - set(archive.namelist()), default=None) or archive.testzip():
                raise BadZipFile(f"{damaged} is missing or damaged")
    except KeyError:
        raise UsageError(f"{path} is not a backup: it has no {MANIFEST}") from None
    except (BadZipFile, EOFError, MsgspecError, NotImplementedError, zlib.error) as error:
        raise UsageError(f"{path} is not a whole backup: {error}") from None
    return manifest


def _migrate_to(migrations: rows.Migrations) -> None:
    loader = (executor := MigrationExecutor(connection)).loader
    wanted = {each for leaf in migrations for each in loader.graph.forwards_plan(leaf)}
    if loader.applied_migrations.keys() - wanted:  # `migrate` has made a later release's tables
        executor.migrate([(app, None) for app, _ in loader.graph.root_nodes()])
    MigrationExecutor(connection).migrate(migrations)


def _load(archive: ZipFile, manifest: Manifest) -> None:
    """All or nothing: the rows commit last, and a failure takes the files away again."""
    try:
        with rows.loaded(archive, manifest.migrations):
            for repository in Repository.objects.only("owner", "generation"):  # the rest may not be migrated yet
                if branch := manifest.branches.get(repository.pk):
                    bundles.load(archive, repository, branch)
            if HOST_KEY in archive.namelist():
                _host_key().touch(0o600)
                _host_key().write_bytes(archive.read(HOST_KEY))
    except BaseException:
        shutil.rmtree(repositories.root(), ignore_errors=True)
        _host_key().unlink(missing_ok=True)
        raise
