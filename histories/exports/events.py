"""A hand as JSON, in the events that bots are told."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import json

from accounts.viewers import Viewer
from dealer.recordings import Retelling
from histories.frames import spelled
from histories.hands import StoredHand
from pokerbot.listener import CARDS, Event


def write(hand: StoredHand, viewer: Viewer, index: int) -> str:
    return json.encode(as_dict(hand, viewer)).decode() + "\n"


def as_dict(hand: StoredHand, viewer: Viewer) -> dict[str, Any]:
    references = [f"player:{player.pk}" for player in hand.block.players]
    holes = {references[index]: spelled(hand.replay.holes[index]) for index in hand.known_to(viewer)}
    retelling, when, actions = Retelling(hand.replay, references), hand.started, list[dict[str, Any]]()

    def catch_up() -> None:
        actions.extend(_action(event, when, holes) for event in retelling.story.events[len(actions) :])

    for move, _ in retelling.turns():
        catch_up()
        when += timedelta(microseconds=hand.record.micros[move])
    catch_up()
    actions.append(_action(("table:endHand", None, None, 0, 0), when, holes))
    return {
        "number": hand.number,
        "table": f"table:{hand.block.game.pk}",
        "players": [
            {"id": reference, "name": str(player), "controller": player.owner and f"user:{player.owner.username}"}
            for reference, player in zip(references, hand.block.players, strict=True)
        ],
        "started": hand.started,
        "actions": actions,
    }


def _action(event: Event, when: datetime, holes: dict[str, list[str]]) -> dict[str, Any]:
    name, player, argument, _, _ = event
    if name in ("hand:dealCards", "hand:show"):
        cards = [CARDS[card.lower()] for card in holes.get(player or "") or argument]
        argument = [
            {"facedown": True} if c.facedown else {"rank": c.rank, "suit": c.suit, "facedown": False} for c in cards
        ]
    return {
        "event": name,
        "when": when,
        "player": player,
        "arguments": [] if argument is None or name == "table:newHand" else [argument],
    }
