"""A hand as the events that listening bots are told (docs/formats.md)."""

from collections.abc import Sequence

from dealer.deals import Deal
from holdem import showdown
from holdem.betting import Hand
from holdem.cards import BOARD_SIZES
from holdem.pots import Award
from pokerbot.listener import Event

FACE_DOWN = ["??", "??"]
_POSTS = {"ante": "table:ante", "small_blind": "table:smallBlind", "big_blind": "table:bigBlind"}


class Story:
    """Holds the public events. `told_to` adds the only private part: a player's own cards and stack."""

    def __init__(self, hand: Hand, names: list[str], stacks: list[int], deal: Deal) -> None:
        self._hand, self._names = hand, names
        self._board, self._holes = deal.spelled_boards[-1], deal.spelled_holes
        self._before = stacks
        self._after: list[int] | None = None
        self._street = 0
        self._seen = len(hand.actions)
        stakes, pot, stacks = hand.stakes, 0, stacks.copy()
        self.events: list[Event] = [("table:newHand", None, [names, stakes.small_blind, stakes.big_blind], 0, 0)]
        for kind, player, chips, _, _ in hand.actions:
            pot += chips
            stacks[player] -= chips
            self.events.append((_POSTS[kind], names[player], chips, pot, stacks[player]))
        self._dealt_at = {player: len(self.events) + order for order, player in enumerate(hand.live)}
        self.events += [("hand:dealCards", names[player], FACE_DOWN, pot, stacks[player]) for player in hand.live]

    def turn(self, actor: int) -> None:
        hand = self._hand
        self._catch_up()
        self.events.append(("table:playerOwes", self._names[actor], hand.to_call, hand.pot, hand.stacks[actor]))

    def end(self, won: Sequence[Award], finishing_stacks: list[int]) -> None:
        hand, names = self._hand, self._names
        self._catch_up()
        if shown := showdown.shown(hand):
            self.events += [("hand:show", names[p], self._holes[p], hand.pot, hand.stacks[p]) for p in shown]
            while self._street < len(BOARD_SIZES) - 1:
                self._deal_street()
        self.events += [("hand:win", names[p], chips, hand.pot, finishing_stacks[p]) for p, chips, _ in won]
        self._after = finishing_stacks

    def told_to(self, player: int, start: int) -> list[Event]:
        """The events from index `start` on, as `player` may see them."""
        events, name = self.events[start:], self._names[player]
        if not start:
            events[0] = ("table:newHand", name, events[0][2], 0, self._before[player])
            event, _, _, pot, stack = events[self._dealt_at[player]]
            events[self._dealt_at[player]] = (event, name, self._holes[player], pot, stack)
        if self._after:
            events.append(("table:endHand", name, [], self._hand.pot, self._after[player]))
        return events

    def _catch_up(self) -> None:
        """Tell of the last move, and of the street that it may have opened."""
        hand = self._hand
        for kind, player, chips, owed, _ in hand.actions[self._seen :]:
            if kind == "street":
                self._deal_street()
            else:
                amount = chips - owed if kind == "raise" else chips or None
                self.events.append(("hand:" + kind, self._names[player], amount, hand.pot, hand.stacks[player]))
        self._seen = len(hand.actions)

    def _deal_street(self) -> None:
        cards = self._board[BOARD_SIZES[self._street] : BOARD_SIZES[self._street + 1]]
        self._street += 1
        self.events.append(("hand:dealCards", None, cards, self._hand.pot, 0))
