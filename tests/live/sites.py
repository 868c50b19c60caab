import os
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
