import contextlib
import os
import sqlite3
import uuid

import psycopg

from harness.site import Site


def new_site(folder, *options, **environment):
    """On the kind of database that the tests are running on."""
    if url := os.environ.get("DATABASE_URL"):  # only ever the throwaway server of tests/settings.py
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        environment["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{name}"
    return Site(folder, *options, **environment)


def query(site, sql):
    """Quicker than `site.shell`, for polling."""
    if url := site.environment.get("DATABASE_URL"):
        connection = psycopg.connect(url, autocommit=True)
    else:
        connection = sqlite3.connect(site.folder / "data/site.sqlite3", timeout=30, isolation_level=None)
    with contextlib.closing(connection):
        cursor = connection.execute(sql)
        return cursor.description and cursor.fetchall()
