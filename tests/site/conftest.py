import pytest
from django.core.cache import cache

from tables import runner
from tables.models import Room
from tests.site import room


@pytest.fixture(autouse=True)
def _site(transactional_db, needs_sandbox, monkeypatch):
    """A room with no schedule. Real transactions, because leases are renewed from other threads."""
    Room.get()
    cache.clear()
    monkeypatch.setattr(runner, "POLL_SECONDS", 0.001)


@pytest.fixture
def alice():
    return room.user("alice")


@pytest.fixture
def bob():
    return room.user("bob")


@pytest.fixture
def admin():
    return room.user("root", is_superuser=True, is_staff=True)


@pytest.fixture
def clock(monkeypatch):
    """Moves the site's clock. Leases keep the database's."""
    return room.Clock(monkeypatch)
