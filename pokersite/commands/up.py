"""Migrate the database and run the whole site in this process."""

import os
from argparse import Namespace

from pokersite import boot
from pokersite.commands import Parser, ports

LOOPBACK, EVERYWHERE = ("127.0.0.1", "localhost"), ("0.0.0.0", "::")


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--demo", action="store_true", help="keep tables of house bots playing round the clock")
    ports.add_host_option(parser)
    ports.add_port_option(parser, "--port", "POKERSITE_PORT", 8000)
    ports.add_port_option(parser, "--ssh-port", "POKERSITE_SSH_PORT", 2222)


def run(options: Namespace) -> int:
    web = ports.listen(options.host, options.port, "--port")
    ssh = ports.listen(options.host, options.ssh_port, "--ssh-port")
    os.environ.update(POKERSITE_PORT=str(options.port), POKERSITE_SSH_PORT=str(options.ssh_port))
    if options.host not in LOOPBACK + EVERYWHERE:
        os.environ.setdefault("POKERSITE_ADDRESS", options.host)
    boot.set_up_django()
    if options.host in EVERYWHERE and not os.environ.get("POKERSITE_ADDRESS"):
        print("Set POKERSITE_ADDRESS to this machine's domain or IP: until then only localhost is answered.")

    from pokersite import embedded  # it needs Django to be set up

    embedded.run(web, ssh, options.demo)
    return 0
