"""Where the button and the blinds sit."""

from collections.abc import Sequence

POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB")
_SEATS = list(range(len(POSITIONS)))


def blinds(button: int, players: int) -> tuple[int, int]:
    """The indexes of the small and big blind. Heads-up, the button is the small blind."""
    small = button if players == 2 else (button + 1) % players
    return small, (small + 1) % players


def clockwise_from(first: int, players: int) -> list[int]:
    first %= players
    return _SEATS[first:players] + _SEATS[:first]


def next_button(occupied: Sequence[int], last_button: int, last_big_blind: int) -> int:
    """The index in `occupied` (seat numbers, ascending) of the next button, given the last hand's seats."""
    button = next((index for index, seat in enumerate(occupied) if seat > last_button), 0)
    if len(occupied) == 2 and occupied[1 - button] == last_big_blind:
        return 1 - button
    return button


def position_names(players: int) -> list[str]:
    """By distance clockwise from the button."""
    if players == 2:
        return ["BTN", "BB"]
    late = POSITIONS[4:7][max(0, 7 - players) :]
    early = POSITIONS[: players - 3 - len(late)]
    return ["BTN", "SB", "BB", *early, *late]
