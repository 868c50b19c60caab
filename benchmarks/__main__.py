"""Run the benchmarks that are named, or the two quick ones."""

import argparse
from importlib import import_module

NAMES = ("play", "site", "peer", "commands", "room", "scale", "spectators", "luck", "tournament", "workers")

parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--size", type=float, default=1, help="a fraction of the usual size, for a quick look")
options = parser.parse_args()
if unknown := set(options.names) - set(NAMES):
    parser.error(f"there is no benchmark {unknown.pop()!r}")
for name in options.names or NAMES[:2]:
    benchmark = import_module(f"benchmarks.{name}")
    print(f"\n{benchmark.__doc__}\n", flush=True)
    benchmark.run(options.size)
