"""Run only the git server. The site's own process checks the Versions that are pushed."""

import asyncio
import os
from argparse import Namespace

from pokersite import boot
from pokersite.commands import Parser, ports


def add_arguments(parser: Parser) -> None:
    ports.add_host_option(parser)
    ports.add_port_option(parser, "--ssh-port", "POKERSITE_SSH_PORT", 2222)


def run(options: Namespace) -> int:
    listener = ports.listen(options.host, options.ssh_port, "--ssh-port")
    os.environ.setdefault("POKERSITE_SSH_PORT", str(options.ssh_port))
    boot.open_existing_site()

    from submissions.git import server  # it needs Django to be set up

    key = server.host_key()
    print(f"Serving git on port {options.ssh_port}, as {key.get_fingerprint()}. Ctrl-C stops it.", flush=True)
    asyncio.run(server.serve_forever(listener, key))
    return 0
