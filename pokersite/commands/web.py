"""Run only the web server, as one of a scaled-out site's processes."""

from argparse import Namespace

from pokersite import boot
from pokersite.commands import Parser, ports


def add_arguments(parser: Parser) -> None:
    ports.add_host_option(parser)
    ports.add_port_option(parser, "--port", "POKERSITE_PORT", 8000)


def run(options: Namespace) -> int:
    listener = ports.listen(options.host, options.port, "--port")
    boot.join_scaled_out_site()

    from pokersite import asgi, serving  # they need Django to be set up

    serving.serve(asgi.application, listener, lambda: print(f"Serving pages on port {options.port}.", flush=True))
    return 0
