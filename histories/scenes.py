"""What a browser needs to draw one hand, cut down for one viewer."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from accounts.viewers import Viewer
from histories.frames import Film, spelled
from histories.hands import StoredHand
from holdem.record import Replay
from submissions.models import Player

Scene = dict[str, Any]


def of_replay(replay: Replay, players: Sequence[Player], known: Collection[int]) -> Scene:
    """`known` are the players whose cards the viewer may see from the deal on."""
    film = Film(replay, names := [str(player) for player in players])
    seats = [
        {
            "id": player.pk,
            "name": names[index],
            "url": player.get_absolute_url(),
            "known": index in known,
            "cards": spelled(replay.holes[index]) if index in known or index in replay.shown else None,
        }
        for index, player in enumerate(players)
    ]
    return {
        "number": replay.record.number,
        "stakes": str(replay.stakes),
        "button": replay.record.button,
        "players": seats,
        "frames": msgspec.to_builtins(film.frames, str_keys=True),
        "duration": film.duration,
        "over": replay.is_over,
    }


def of_hand(hand: StoredHand, viewer: Viewer) -> Scene:
    return of_replay(hand.replay, hand.block.players, hand.known_to(viewer)) | {"url": hand.get_absolute_url()}
