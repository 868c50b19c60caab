"""The file with which an author repeats a hand at home."""

from django.db.models import Q

from accounts.errors import RefusedError
from dealer import orders, recordings
from histories import hands
from histories.hands import StoredHand
from histories.models import Start

EARLIER_HANDS = 1000


def recording(hand: StoredHand, me: int, move: int | None) -> bytes:
    """What the bot's process that made `move` (by default, its first in this hand) had been told."""
    player, game = hand.block.players[me], hand.block.game
    if player.is_person:
        raise RefusedError("A person's moves cannot be replayed.")
    if move is None:
        deciders = hand.replay.deciders()
        move = deciders.index(me) if me in deciders else 0
    earlier = Q(hand__lt=hand.number) | Q(hand=hand.number, move__lte=move)
    row = Start.objects.filter(earlier, player=player, game=game).order_by("hand", "move", "pk").last()
    start = orders.Start(row.hand, row.move, bytes(row.seed)) if row else orders.Start(0, 0, bytes(32))
    first = max(start.hand, hand.number - EARLIER_HANDS, game.first_kept)
    header = recordings.Header(
        hand.block.told_names[me], start.seed.hex(), hand.number, from_the_start=first == start.hand
    )
    told = [each for each in hands.between(game, first, hand.number) if player in each.block.players]
    return b"".join(recordings.lines(header, start, ((each.replay, each.block.told_names) for each in told)))
