"""The SSH server. asyncssh refuses forwarding, SFTP and SCP unless asked to serve them."""

import asyncio
import logging
import socket
from contextvars import ContextVar

import asyncssh
from django.conf import settings

from accounts import keys, throttle
from accounts.errors import TooOftenError
from submissions.git import intake, session
from submissions.git.session import in_thread
from submissions.models import HostKey

SWEEP_SECONDS = 60

log = logging.getLogger(__name__)
# A client may offer keys that it cannot sign with. Each attempt is a task, so this is the key of the one that won.
_offered: ContextVar[str] = ContextVar("offered")


class Doorman(asyncssh.SSHServer):
    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    async def begin_auth(self, username: str) -> bool:
        try:
            await in_thread(throttle.count)("SSH connections", self._connection.get_extra_info("peername")[0])
        except TooOftenError as refusal:
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, str(refusal))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        _offered.set(key.get_fingerprint())
        return await in_thread(keys.usable)(key.get_fingerprint()) is not None

    def auth_completed(self) -> None:
        self._connection.set_extra_info(fingerprint=_offered.get())


def host_key() -> asyncssh.SSHKey:
    path = settings.DATA_DIR / "ssh_host_key"
    if not path.exists() or not path.stat().st_size:
        path.touch(0o600)
        asyncssh.generate_private_key("ssh-ed25519").write_private_key(path)
    key = asyncssh.read_private_key(path)
    HostKey.objects.update_or_create(pk=1, defaults={"fingerprint": key.get_fingerprint()})
    return key


async def serve_forever(listener: socket.socket, key: asyncssh.SSHKey) -> None:
    await asyncssh.listen(
        sock=listener,
        server_factory=Doorman,
        server_host_keys=[key],
        process_factory=session.serve,
        encoding=None,
        allow_pty=False,
        agent_forwarding=False,
        login_timeout=30,
        keepalive_interval=30,
        gss_host=None,
    )
    while True:
        try:
            await in_thread(intake.sweep)()
        except Exception:
            log.exception("The sweep of repositories failed")
        await asyncio.sleep(SWEEP_SECONDS)
