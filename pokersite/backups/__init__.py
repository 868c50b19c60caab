"""A backup is a zip of every table's rows, a git bundle for each repository, and the host key.

It names the migrations that its rows fit, so a later release can load them as they were and migrate on.
"""

import shutil
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from msgspec import json, msgpack

from accounts.models import User
from jobs.database import snapshot
from pokersite import boot
from pokersite.commands import UsageError
from submissions.git import repositories
from submissions.models import Repository

MANIFEST, HOST_KEY = "pokersite.json", "ssh_host_key"
ROWS_AT_ONCE = {"submissions_blob": 1}  # one may have 100 MB
Nodes = list[tuple[str, str]]


def _models(nodes: Nodes) -> list[type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(nodes)
    return [model for model in state.apps.get_models(include_auto_created=True) if not model._meta.proxy]


def write(path: Path) -> None:
    nodes = MigrationExecutor(connection).loader.graph.leaf_nodes()
    # Under another name until it is whole, and readable by its owner alone.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        (unfinished := Path(folder, "backup")).touch(0o600)
        with ZipFile(unfinished, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            with snapshot():
                for model in _models(nodes):
                    with archive.open(f"tables/{model._meta.db_table}", "w", force_zip64=True) as file:
                        _write_rows(model, file)
                kept = list(Repository.objects.all())
            branches = {repository.pk: _write_bundle(archive, repository, Path(folder)) for repository in kept}
            if (settings.DATA_DIR / HOST_KEY).exists():
                archive.write(settings.DATA_DIR / HOST_KEY, HOST_KEY)
            archive.writestr(MANIFEST, json.encode({"migrations": nodes, "branches": branches}))
        unfinished.replace(path)


def _write_rows(model: type[Model], file: IO[bytes]) -> None:
    size = ROWS_AT_ONCE.get(model._meta.db_table, 200)
    rows = model._base_manager.order_by().values(*(field.attname for field in model._meta.fields)).iterator(size)
    while batch := list(islice(rows, size)):
        file.write(len(packed := msgpack.encode(batch)).to_bytes(4) + packed)


def _write_bundle(archive: ZipFile, repository: Repository, scratch: Path) -> str | None:
    """Returns its default branch, or None if it is empty."""
    if not repositories.folder(repository).exists() or not repositories.refs(repository):
        return None
    repositories.git(repository, "bundle", "create", str(scratch / "bundle"), "--all")
    archive.write(scratch / "bundle", f"repositories/{repository.pk}")
    if (shallow := repositories.folder(repository) / "shallow").exists():  # which a bundle leaves out
        archive.write(shallow, f"repositories/{repository.pk}.shallow")
    return repositories.default_branch(repository)[0]


def restore(path: Path) -> None:
    boot.is_migrated()  # which says so in one line if the database cannot be reached
    if User._meta.db_table in connection.introspection.table_names() and User.objects.values("pk").exists():
        raise UsageError("this site has data, and was left as it is: restore into a new database and data folder")
    with ZipFile(path) as archive:
        manifest = json.decode(archive.read(MANIFEST))
        nodes, graph = list(map(tuple, manifest["migrations"])), MigrationExecutor(connection).loader.graph
        if unknown := [node for node in nodes if node not in graph.nodes]:
            raise UsageError(f"{path} is from a later release, or needs an app that is off here: {unknown[0][0]}")
        if damaged := archive.testzip():
            raise UsageError(f"{path} is damaged in {damaged}")
        MigrationExecutor(connection).migrate([(app, None) for app, _ in graph.root_nodes()])
        MigrationExecutor(connection).migrate(nodes)
        with transaction.atomic(), connection.cursor() as cursor:
            for model in (models := _models(nodes)):
                _load_rows(model, archive.open(f"tables/{model._meta.db_table}"), cursor)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        call_command("migrate", verbosity=0)
        for repository in Repository.objects.all():
            if branch := manifest["branches"].get(str(repository.pk)):
                _load_bundle(archive, repository, branch)
        if HOST_KEY in archive.namelist():
            (settings.DATA_DIR / HOST_KEY).touch(0o600)
            (settings.DATA_DIR / HOST_KEY).write_bytes(archive.read(HOST_KEY))


def _batches(file: IO[bytes]) -> Iterator[list[dict[str, Any]]]:
    while size := int.from_bytes(file.read(4)):
        yield msgpack.decode(file.read(size))


def _load_rows(model: type[Model], file: IO[bytes], cursor: Any) -> None:
    """By SQL, because the ORM would stamp new times on them."""
    fields, quote = model._meta.fields, connection.ops.quote_name
    columns, blanks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    for batch in _batches(file):
        rows = [[f.get_db_prep_save(f.to_python(row[f.attname]), connection) for f in fields] for row in batch]
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})", rows)


def _load_bundle(archive: ZipFile, repository: Repository, branch: str) -> None:
    shutil.rmtree(folder := repositories.folder(repository), ignore_errors=True)
    repositories.create(repository, branch)
    if (shallow := f"repositories/{repository.pk}.shallow") in archive.namelist():
        (folder / "shallow").write_bytes(archive.read(shallow))
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        repositories.git(
            repository, "fetch", archive.extract(f"repositories/{repository.pk}", scratch), "refs/*:refs/*"
        )
