"""A match: a fixed number of hands, with stacks reset for each."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from dealer.client import Dealer
from dealer.orders import Played, Stint

MAX_STINT_HANDS = 5000  # bounds a block, and with it memory and the time to open one hand


class Part(NamedTuple):
    """A stint of a match. The first of each seating has no hands, and only loads the bots."""

    stint: Stint
    played: Played


Seatings = Sequence[Iterable[Part]]  # a match as it was played, seating by seating


def seatings(plan: Stint, duplicate: bool) -> list[Stint]:
    """A duplicate match shares its hands out among the rotations of the seats, which all play the same deals."""
    if not duplicate:
        return [plan]
    seats, deals = plan.seats, -(-plan.hands // len(plan.seats))
    return [
        structs.replace(
            plan,
            # Stacks and cards stay with the seat.
            seats=[
                structs.replace(bot, stack=seat.stack)
                for seat, bot in zip(seats, seats[turn:] + seats[:turn], strict=True)
            ],
            hands=deals,
            first_hand=plan.first_hand + turn * deals,
            deal_offset=-turn * deals,
            itemise=True,
        )
        for turn in range(len(seats))
    ]


def play_seating(dealer: Dealer, seating: Stint) -> Iterator[Part]:
    """With new processes, so that nothing is remembered."""
    stint = structs.replace(seating, hands=0, fresh=True)
    dealt = 0
    while True:
        yield Part(stint, played := dealer.play(stint))
        dealt += played.hands
        if dealt == seating.hands:
            return
        stint = structs.replace(
            seating,
            first_hand=seating.first_hand + dealt,
            hands=min(seating.hands - dealt, MAX_STINT_HANDS),
            button=(seating.button + dealt) % len(seating.seats),
        )
