"""Listening sockets for the commands that serve."""

import errno
import os
import socket

from pokersite.commands import Parser, UsageError, whole_number


def add_port_option(parser: Parser, option: str, variable: str, default: int) -> None:
    parser.add_argument(option, type=whole_number(1, 65535), default=os.environ.get(variable) or str(default))


def add_host_option(parser: Parser) -> None:
    parser.add_argument(
        "--host",
        default=os.environ.get("POKERSITE_HOST", "127.0.0.1"),
        help="the address to listen on; default: 127.0.0.1",
    )


def listen(host: str, port: int, option: str) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(f"port {port} is in use: stop what is using it, or choose another with {option}") from None
        raise UsageError(
            f"cannot listen on {host}, port {port}: {str(error.strerror).partition(' (while')[0]}"
        ) from None
