"""A hand as the state that a bot is given on its turn."""

from dealer.deals import Deal
from holdem import pots
from holdem.betting import Hand
from pokerbot.state import GameState, Pot


class View:
    def __init__(self, hand: Hand, names: list[str], deal: Deal) -> None:
        self._hand, self._names = hand, names
        self._holes, self._boards = deal.spelled_holes, deal.spelled_boards
        stakes = hand.stakes
        self._state = GameState(
            index_to_action=0,
            index_of_small_blind=hand.small_blind,
            players=names,
            player_cards=[],
            held_money=hand.stacks,
            bet_money=hand.bets,
            community_cards=[],
            pots=[Pot(0, names)],
            small_blind=stakes.small_blind,
            big_blind=stakes.big_blind,
            to_call=0,
            min_raise=0,
            max_raise=0,
            hand_number=deal.number,
            limit=stakes.limit,
            ante=stakes.ante,
        )

    def of(self, player: int) -> GameState:
        """Good until the next move only: one state is reused, and shares the hand's lists."""
        state, hand = self._state, self._hand
        state.index_to_action = player
        state.player_cards = self._holes[player]
        state.community_cards = self._boards[hand.street]
        state.to_call, state.min_raise, state.max_raise = hand.to_call, hand.min_raise, hand.max_raise
        if hand.has_all_in:
            state.pots = [Pot(chips, self._named(live)) for chips, live in pots.side_pots(hand, hand.paid)]
        else:  # side pots are slow to work out, and most hands have none
            pot = state.pots[0]
            pot.value = hand.pot
            if len(pot.players) > len(hand.live):
                pot.players = self._named(hand.live)
        return state

    def _named(self, players: list[int]) -> list[str]:
        return [self._names[player] for player in sorted(players)]
