"""`pokersite play` on one core, sandbox on, every hand recorded and counted. The median of five."""

import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks import yardstick
from dealer import languages
from harness.site import POKERSITE

BOTS = {
    "bet.py": "def bet(state):\n    return state.to_call\n",
    "bet.cpp": "int bet(GameState &state) { return state.to_call; }\n",
    "bet.js": "function bet(state) { return state.to_call }\n",
    "events.py": "import pokerbot\npokerbot.on('table:youOwe', lambda table, owed: table.call())\n",
    "events.js": "on('table:youOwe', (table, owed) => table.call())\n",
    "prints.py": "def bet(state):\n    print('holding', state.player_cards)\n    return state.to_call\n",
    "shoves.py": "def bet(state):\n    return state.max_raise or state.to_call\n",
}
WORK = [
    ("2 seats, Python bet", "bet.py", 2, 0.126),
    ("6 seats, Python bet", "bet.py", 6, 0.037),
    ("2 seats, C++", "bet.cpp", 2, 0.140),
    ("2 seats, JavaScript bet", "bet.js", 2, 0.095),
    ("2 seats, Python events", "events.py", 2, 0.063),
    ("2 seats, JavaScript events", "events.js", 2, 0.063),
    ("2 seats, Python printing at every turn", "prints.py", 2, None),
    ("2 seats, Python all-in before every flop", "shoves.py", 2, None),
    ("10 seats, Python bet", "bet.py", 10, None),
]


def hands_a_second(bot: str, seats: int, hands: int) -> float:
    with tempfile.TemporaryDirectory() as folder, yardstick.one_core():
        Path(folder, bot).write_text(BOTS[bot])
        command = [*POKERSITE, "play", *[bot] * seats, "--hands", str(hands), "--json"]
        result = json.loads(subprocess.check_output(command, cwd=folder))
    assert result["sandboxed"]
    assert not any(any(player["faults"].values()) for player in result["players"])
    return float(result["hands"] / result["seconds"])


def run(size: float) -> None:
    for work, bot, seats, target in WORK:
        if (language := languages.of(bot)) and language.missing():
            print(f"{work}: {language.missing()}")
            continue
        pairs = [(hands_a_second(bot, seats, int(size * 16_000 / seats)), yardstick.measure()) for _ in range(5)]
        yardstick.report(work, *sorted(pairs, key=lambda pair: pair[0] / pair[1])[2], target)
