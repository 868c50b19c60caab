import atexit
import os
import shutil
import tempfile

from harness.services import Postgres

# Nothing of the developer's own site may reach the tests.
for name in [
    name for name in os.environ if name.startswith("POKERSITE_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
]:
    del os.environ[name]
os.environ["POKERSITE_DATA"] = tempfile.mkdtemp(prefix="pokersite-test-")
os.environ["POKERSITE_MIN_FREE_MEGABYTES"] = "1"
atexit.register(shutil.rmtree, os.environ["POKERSITE_DATA"], ignore_errors=True)

if os.environ.get("TEST_DATABASE") == "postgresql":
    server = Postgres(durable=False).__enter__()
    atexit.register(server.__exit__)
    os.environ["DATABASE_URL"] = server.url

from pokersite.settings import *  # noqa: E402, F403
from pokersite.settings import DATA_DIR, DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # a file, which threads can share
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
