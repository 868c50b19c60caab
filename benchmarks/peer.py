"""`pokersite play` and the ACPC dealer in turn on one core, with Python bots that call. The median of five."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import play, yardstick

# The least that a bot can do: it must count the actions to know its turn, since it is told of everyone's.
CALLER = """
import socket, sys
port, seats = map(int, sys.argv[1:])
line = socket.create_connection(("127.0.0.1", port))
line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
line.sendall(b"VERSION:2.0.0\\r\\n")
for state in line.makefile("rb"):
    _, position, _, betting, _ = state.split(b":")
    earlier, _, calls = betting.rpartition(b"/")
    first = 0 if earlier else 1 if seats == 2 else 2
    if len(calls) < seats and (first + len(calls)) % seats == int(position):
        line.sendall(state.rstrip() + b":c\\r\\n")
"""


def _game(seats: int) -> str:
    blinds, first = ("100 50", 2) if seats == 2 else ("50 100" + " 0" * (seats - 2), 3)
    rules = {"numPlayers": seats, "numRounds": 4, "stack": " 20000" * seats, "blind": blinds}
    rules |= {"firstPlayer": f"{first} 1 1 1", "numSuits": 4, "numRanks": 13, "numHoleCards": 2}
    lines = [f"{name} = {value}" for name, value in rules.items()]
    return "\n".join(["GAMEDEF", "nolimit", *lines, "numBoardCards = 0 3 1 1", "END GAMEDEF", ""])


def _hands_a_second(program: str, seats: int, hands: int) -> float:
    """With its log of hands on, and its log of messages off."""
    with tempfile.TemporaryDirectory() as folder, yardstick.one_core():
        Path(folder, "game").write_text(_game(seats))
        command = [program, "match", "game", str(hands), "1", *(f"bot{seat}" for seat in range(seats)), "-q"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as dealer:
            assert dealer.stdout
            ports = dealer.stdout.readline().decode().split()
            bots = [subprocess.Popen([sys.executable, "-I", "-c", CALLER, port, str(seats)]) for port in ports]
            log = Path(folder, "match.log")
            while b"STATE" not in log.read_bytes():  # start-up does not count, for either
                time.sleep(0.005)
            started, played = time.perf_counter(), log.read_bytes().count(b"STATE")
            assert dealer.stdout.readline().startswith(b"SCORE")
            seconds = time.perf_counter() - started
        assert not any(bot.wait() for bot in bots)
    return (hands - played) / seconds


def run(size: float) -> None:
    if not (program := os.environ.get("ACPC_DEALER")):
        sys.exit("Set ACPC_DEALER to the path of the ACPC server's `dealer` program.")
    for seats, target in ((2, 2), (6, 5)):
        hands = int(size * 64_000 / seats)
        pairs = [
            (play.hands_a_second("bet.py", seats, hands), _hands_a_second(program, seats, hands // target))
            for _ in range(5)
        ]
        ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[2]
        print(f"{seats} seats: {ours:,.0f} against {theirs:,.0f} hands/s, {ours / theirs:.1f} times (target {target})")
