"""The bots that ship with the site. Each is an ordinary bot, and an example."""

from pathlib import Path

from dealer.errors import BadBotError
from dealer.sources import Source

NAMES = ("caller", "random", "tight", "maniac", "equity")


def source(name: str) -> Source:
    if name not in NAMES:
        raise BadBotError(f"there is no such house bot; there are {', '.join(NAMES)}")
    return Source("bot.py", {"bot.py": Path(__file__).with_name(f"{name}_bot.py").read_bytes()})
