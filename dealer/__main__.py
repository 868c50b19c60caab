"""The dealer process: it carries out orders until its input ends."""

import contextlib
import gc
import signal
import sys

from dealer import host, line
from dealer.compiler import compile_program
from dealer.errors import HostError, NoSandboxError
from dealer.orders import Compile, Failed, Order
from dealer.table import Table


def main() -> None:
    gc.freeze()
    gc.disable()  # it runs between orders instead: walking a stint's hands again and again is slow
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # even if our parent ignores it
    host.die_with_parent(int(sys.argv[1]), signal.SIGTERM)
    with contextlib.closing(Table()) as table:
        while True:
            order = line.receive(Order)
            try:
                line.send(compile_program(order) if isinstance(order, Compile) else table.play(order))
            except (HostError, OSError) as error:
                line.send(Failed(str(error), isinstance(error, NoSandboxError)))
            gc.collect()


if __name__ == "__main__":
    main()
