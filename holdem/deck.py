"""The keyed shuffle. Without the key, no number of past deals says anything about the next."""

from hashlib import blake2b

KEY_BYTES = 32
_DECK = bytes(range(52))


def derive(key: bytes, purpose: str) -> bytes:
    """A key for one purpose, which reveals nothing of `key` or of any other purpose's key."""
    return blake2b(purpose.encode(), key=key, digest_size=KEY_BYTES, person=b"derive").digest()


def deal(key: bytes, number: int, players: int) -> bytes:
    """Deal `number`: the five board cards, then two cards for each player."""
    digest = blake2b(number.to_bytes(8), key=key, digest_size=32, person=b"deal").digest()
    # Ten players use 133 of these 256 bits, so the remainders are even to one part in 2**123.
    entropy = int.from_bytes(digest)
    deck = bytearray(_DECK)
    dealt = bytearray()
    for left in range(52, 47 - 2 * players, -1):
        entropy, pick = divmod(entropy, left)
        dealt.append(deck.pop(pick))
    return bytes(dealt)


def split(cards: bytes) -> tuple[bytes, list[bytes]]:
    """A deal's board, and each player's hole cards."""
    return cards[:5], [cards[first : first + 2] for first in range(5, len(cards), 2)]


def hole(cards: bytes, player: int) -> bytes:
    return cards[5 + 2 * player : 7 + 2 * player]
