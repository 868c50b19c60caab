"""A match: a fixed number of hands, with stacks reset for each."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import structs

from dealer.client import Dealer
from dealer.errors import BadBotError
from dealer.orders import Outcome, Played, Seat, Stint

MAX_STINT_HANDS = 5000  # bounds a block, and with it memory and the time to open one hand


class Part(NamedTuple):
    """A stint of a match. The first of each seating has no hands, and only loads the bots."""

    stint: Stint
    played: Played


class LoadError(BadBotError):
    def __init__(self, seat: Seat, outcome: Outcome) -> None:
        super().__init__(f"does not load: {outcome.benched}", "".join(note.text for note in outcome.notes))
        assert seat.program
        self.program = seat.program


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


def play_here(plans: list[Stint], on_hands: Callable[[int], None]) -> Iterator[Part]:
    """Play the seatings side by side on this machine's cores, and yield their parts in order."""

    def play(seating: Stint) -> Iterator[Part]:
        with Dealer() as dealer:
            for part in play_seating(dealer, seating):
                for seat, outcome in zip(seating.seats, part.played.outcomes, strict=True):
                    if outcome.benched and not part.stint.hands:
                        raise LoadError(seat, outcome)
                on_hands(part.played.hands)
                yield part

    if len(plans) == 1:  # as they come, so that memory stays flat
        yield from play(plans[0])
        return
    from multiprocessing.pool import ThreadPool  # its threads do not hold up Ctrl-C

    with ThreadPool(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None) as pool:
        for parts in pool.imap(lambda seating: list(play(seating)), plans):
            yield from parts
