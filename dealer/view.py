"""A hand as the state that a bot is given on its turn."""

from dealer.deals import Deal
from holdem import pots
from holdem.betting import Hand
from pokerbot.state import GameState, Pot


def state_of(hand: Hand, names: list[str], deal: Deal, player: int) -> GameState:
    """Good until the next move only, because it shares the hand's lists."""
    if hand.has_all_in:
        contested = [Pot(chips, _named(names, live)) for chips, live in pots.side_pots(hand, hand.paid)]
    else:  # side pots are slow to work out, and most hands have none
        contested = [Pot(hand.pot, names if len(hand.live) == len(names) else _named(names, hand.live))]
    stakes = hand.stakes
    return GameState(
        player,
        hand.small_blind,
        names,
        deal.spelled_holes[player],
        hand.stacks,
        hand.bets,
        deal.spelled_boards[hand.street],
        contested,
        stakes.small_blind,
        stakes.big_blind,
        hand.to_call,
        hand.min_raise,
        hand.max_raise,
        deal.number,
        stakes.limit,
        stakes.ante,
    )


def _named(names: list[str], players: list[int]) -> list[str]:
    return [names[player] for player in sorted(players)]
