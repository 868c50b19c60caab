"""Each table's rows in a backup, in a form that suits either database: msgpack batches, each after its length."""

import contextlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from msgspec import msgpack

from jobs.database import allow_pauses
from pokersite.commands.output import show_progress

ROWS_AT_ONCE = {"submissions_blob": 1}  # one may have 100 MB
PACKED = ("submissions_blob", "histories_block")  # compressed already
# Both databases take these as msgpack gives them, and converting them would be most of the work.
PLAIN = (models.IntegerField, models.CharField, models.TextField, models.BinaryField, models.ForeignKey)
Migrations = list[tuple[str, str]]


def entries(migrations: Migrations) -> dict[str, type[models.Model]]:
    """The models as they were after these migrations, by their names in the archive."""
    apps = MigrationExecutor(connection).loader.project_state(migrations).apps
    tables = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    return {f"tables/{model._meta.db_table}": model for model in tables}


def write(archive: ZipFile, migrations: Migrations) -> None:
    for name, model in entries(migrations).items():
        size = ROWS_AT_ONCE.get(model._meta.db_table, 200)
        rows = model._base_manager.order_by().values(*(field.attname for field in model._meta.fields)).iterator(size)
        entry = ZipInfo(name) if model._meta.db_table in PACKED else name  # a bare ZipInfo means no compression
        # Closed here, because after a failure the cursor must not outlive its transaction.
        with archive.open(entry, "w", force_zip64=True) as file, contextlib.closing(rows):  # type: ignore[type-var]
            done = 0
            while batch := list(islice(rows, size)):
                file.write(len(packed := msgpack.encode(batch)).to_bytes(4) + packed)
                show_progress(f"{name}: {(done := done + len(batch)):,} rows")


@contextlib.contextmanager
def loaded(archive: ZipFile, migrations: Migrations) -> Iterator[None]:
    """The rows are committed when the body ends well."""
    tables = entries(migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        allow_pauses()
        # `migrate` leaves permissions and the like, which the backup has too.
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in tables.values()]):
            cursor.execute(statement)
        for name, model in tables.items():
            try:
                with archive.open(name) as file:
                    _insert(model, _read(model, file), cursor)
            except DatabaseError as error:
                raise DatabaseError(f"in {model._meta.db_table}, {error}") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        yield


def _read(model: type[models.Model], file: IO[bytes]) -> Iterator[list[list[Any]]]:
    database, done = connections["default"], 0  # `connection` looks this up at every use
    names = [field.attname for field in model._meta.fields]
    converted = [(index, field) for index, field in enumerate(model._meta.fields) if not isinstance(field, PLAIN)]
    while size := int.from_bytes(file.read(4)):
        batch = [[stored[name] for name in names] for stored in msgpack.decode(file.read(size))]
        for row in batch:
            for index, field in converted:
                row[index] = field.get_db_prep_save(field.to_python(row[index]), database)
        yield batch
        show_progress(f"{file.name}: {(done := done + len(batch)):,} rows")


def _insert(model: type[models.Model], batches: Iterator[list[list[Any]]], cursor: Any) -> None:
    """By SQL, because the ORM would stamp new times on them."""
    fields, quote = model._meta.fields, connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in chain.from_iterable(batches):
                copy.write_row(row)
    else:
        for batch in batches:  # given an iterator, Django would keep all its rows
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", batch)
