"""Starting Django, for the commands that need it."""

import os

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from pokersite.commands import UsageError
from pokersite.logs import first_line


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokersite.settings")
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:  # the latter for an unknown time zone
        raise UsageError(str(error)) from None


def is_migrated() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise UsageError(f"the database cannot be used: {first_line(error)}") from None
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def open_existing_site() -> None:
    set_up_django()
    if not is_migrated():
        raise UsageError("the database is new or from an earlier release: run `pokersite setup` or `pokersite up`")
    connection.close()  # or it would be found dead when next needed, if the database has restarted since


def join_scaled_out_site() -> None:
    open_existing_site()
    if not settings.REDIS_URL:
        raise UsageError("separate processes need REDIS_URL; `pokersite up` runs them all in one")
