import asyncio
import socket
from types import SimpleNamespace

import asyncssh
import pytest
from allauth.core import ratelimit
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import keys, throttle
from accounts.errors import TooOftenError
from submissions.git import server, session
from tests.site import room
from tests.site.test_accounts import public_key, sign_up


@pytest.fixture(autouse=True)
def _one_minute(monkeypatch):
    monkeypatch.setattr(throttle, "time", SimpleNamespace(time=lambda: 1e9))


def test_rate_limits_count_each_user_apart_from_their_shared_address(alice, bob, monkeypatch):
    monkeypatch.setitem(throttle.LIMITS, "API requests", (2, 3))
    for client, allowed in ((room.api(), 3), (room.api(alice), 2), (room.api(bob), 2)):
        assert [client.get("/api/players").status_code for _ in range(allowed + 1)] == [200] * allowed + [429]


def test_guessing_a_password_locks_that_account_and_no_other(alice, bob):
    for _ in range(6):
        room.browser().post("/accounts/login/", {"login": "alice", "password": "guess"})
    attempts = [
        room.browser().post("/accounts/login/", {"login": name, "password": room.PASSWORD}) for name in ("alice", "bob")
    ]
    assert [each.status_code for each in attempts] == [200, 302]


def test_a_hall_of_500_on_one_address_can_sign_up_and_log_in_after_a_slip_each(rf):
    for index in range(499):
        for action in ("signup", "signup", "login", "login", "login_failed"):
            assert ratelimit.consume(rf.post("/"), action=action, key=str(index))
    assert "Hello" in sign_up("last").text
    assert room.browser().post("/accounts/login/", {"login": "last", "password": room.PASSWORD}).status_code == 302


def test_uploads_exports_and_git_commands_are_limited_and_logged_once(alice, monkeypatch, caplog):
    monkeypatch.setattr(
        throttle, "LIMITS", throttle.LIMITS | dict.fromkeys(["uploads", "exports", "git commands"], (1, 1))
    )
    api, fingerprint = room.api(alice), keys.add_key(alice, public_key()).fingerprint
    uploads = [api.post("/api/versions", {"file": SimpleUploadedFile("bot.py", b"#")}).status_code for _ in range(2)]
    exports = [api.get("/api/exports/csv?user=alice").status_code for _ in range(3)]
    assert (uploads, exports) == ([202, 429], [200, 429, 429])
    assert caplog.messages.count("alice is over the limit of 1 exports a minute") == 1
    session._identify(fingerprint)
    with pytest.raises(TooOftenError):
        session._identify(fingerprint)


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"), ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2")],
)
def test_a_machines_addresses_count_as_one(monkeypatch, first, same, other):
    monkeypatch.setitem(throttle.LIMITS, "exports", (1, 1))
    throttle.count("exports", first), throttle.count("exports", other)
    with pytest.raises(TooOftenError):
        throttle.count("exports", same)


def test_a_count_outlasts_a_thousand_other_visitors(monkeypatch):
    monkeypatch.setitem(throttle.LIMITS, "exports", (1, 1))
    for index in range(1000):
        throttle.count("exports", f"2001:db8:{index}::")
    with pytest.raises(TooOftenError):
        throttle.count("exports", "2001:db8:0::")


def test_a_cache_that_is_emptied_mid_count_lets_the_request_through(monkeypatch):
    monkeypatch.setattr(cache, "add", lambda *_: False)
    assert room.api().get("/api/players").status_code == 200


def test_ssh_connections_are_limited_by_address_before_any_key_is_looked_up(alice, monkeypatch):
    monkeypatch.setitem(throttle.LIMITS, "SSH connections", (0, 2))
    key, listener = asyncssh.generate_private_key("ssh-ed25519"), socket.create_server(("127.0.0.1", 0))
    keys.add_key(alice, key.export_public_key().decode())
    options = {"username": "git", "client_keys": [key], "known_hosts": None, "config": None, "agent_path": None}

    async def connect_three_times():
        async with asyncssh.listen(sock=listener, server_factory=server.Doorman, server_host_keys=[key]):
            for _ in range(2):
                (await asyncssh.connect(*listener.getsockname(), **options)).close()
            await asyncssh.connect(*listener.getsockname(), **options)

    with pytest.raises(asyncssh.DisconnectError, match="more than 2 SSH connections"):
        asyncio.run(connect_three_times())
