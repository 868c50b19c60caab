"""The dealer process: it carries out orders until its input ends."""

import contextlib
import gc
import signal
import sys

from msgspec import json

from dealer import host
from dealer.compiler import compile_program
from dealer.errors import HostError
from dealer.orders import Compile, Failed, Order, Report
from dealer.table import Table


def main() -> None:
    gc.freeze()
    gc.disable()  # it runs between orders instead: walking a stint's hands again and again is slow
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # even if our parent ignores it
    host.die_with_parent(int(sys.argv[1]), signal.SIGTERM)
    decode = json.Decoder(Order).decode
    with contextlib.closing(Table()) as table:
        for line in sys.stdin.buffer:
            order = decode(line)
            report: Report
            try:
                report = compile_program(order) if isinstance(order, Compile) else table.play(order)
            except (HostError, OSError) as error:
                report = Failed(str(error))
            sys.stdout.buffer.write(json.encode(report) + b"\n")
            sys.stdout.buffer.flush()
            gc.collect()


if __name__ == "__main__":
    main()
