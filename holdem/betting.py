"""The betting of one hand, from the antes to the last call. It knows no cards."""

from collections.abc import Sequence
from typing import Final, Literal

from holdem.positions import blinds, clockwise_from
from holdem.stakes import Stakes

FOLD: Final = -1
RIVER: Final = 3
FIXED_LIMIT_CAP: Final = 4

Kind = Literal["ante", "small_blind", "big_blind", "fold", "check", "call", "raise", "street"]
# What was done, by whom, the chips added, the chips owed, and the least raise on offer (None if it was
# no decision). For "street", its number stands in the player's place.
Action = tuple[Kind, int, int, int, int | None]


def verb(action: Action, street: int) -> str:
    """As people say it: after the flop, the first raise is a bet."""
    kind, _, _, owed, _ = action
    return "bet" if kind == "raise" and street and not owed else kind


class IllegalMoveError(ValueError):
    """The rules do not allow this move now."""


class Hand:
    """Players are indexes, clockwise. A move is `FOLD` or the chips to add now, the call included.

    While `actor` is not None, that player may fold, add `to_call`, or add from `min_raise` to
    `max_raise`, which are both 0 when raising is not allowed.
    """

    def __init__(self, stakes: Stakes, stacks: Sequence[int], button: int) -> None:
        players = len(stacks)
        self.stakes = stakes
        self.stacks = list(stacks)
        self.bets = [0] * players  # on this street; FOLD once folded
        self.paid = [0] * players  # in this hand, without a big-blind ante
        self.pot = 0
        self.street = 0
        self.live = clockwise_from(button + 1, players)  # not folded, the first left of the button first
        self.actions: list[Action] = []
        self.actor: int | None = None
        self.to_call = self.min_raise = self.max_raise = 0
        self.small_blind, self.big_blind = blinds(button, players)

        self._post_forced_bets()
        self.has_all_in = 0 in self.stacks
        # Live and not all-in.
        self._able = [player for player in self.live if self.stacks[player]] if self.has_all_in else self.live.copy()
        self._open_street(stakes.big_blind)
        self._waiting = self._able_after(self.big_blind)
        self._advance()

    def act(self, move: int) -> None:
        player, owed = self.actor, self.to_call
        if player is None:
            raise IllegalMoveError("the betting is over")
        if move == owed:
            self.actions.append(("call" if move else "check", player, move, owed, self.min_raise))
        elif move == FOLD:
            self.actions.append(("fold", player, 0, owed, self.min_raise))
            self.bets[player] = FOLD
            self.live.remove(player)
            self._able.remove(player)
        elif 0 < self.min_raise <= move <= self.max_raise:
            self.actions.append(("raise", player, move, owed, self.min_raise))
            self._raise(player, self.bets[player] + move)
        else:
            raise IllegalMoveError(f"adding {move} is neither a call of {owed} nor an allowed raise")
        if move > 0:
            self._bet(player, move)
            if not self.stacks[player]:
                self._able.remove(player)
                self.has_all_in = True
        self._acted_at[player] = self._level
        self._advance()

    def _post_forced_bets(self) -> None:
        stakes = self.stakes
        if stakes.ante and not stakes.big_blind_ante:
            for player in self.live:
                self.paid[player] = self._post_ante(player)
        self._post_blind("small_blind", self.small_blind, stakes.small_blind)
        self._post_blind("big_blind", self.big_blind, stakes.big_blind)
        if stakes.ante and stakes.big_blind_ante:
            self._post_ante(self.big_blind)
        self._short_blinds = (
            stakes.small_blind + stakes.big_blind - self.bets[self.small_blind] - self.bets[self.big_blind]
        )

    def _post_ante(self, player: int) -> int:
        chips = min(self.stakes.ante, self.stacks[player])
        self.stacks[player] -= chips
        self.pot += chips
        self.actions.append(("ante", player, chips, 0, None))
        return chips

    def _post_blind(self, kind: Kind, player: int, blind: int) -> None:
        chips = blind if blind < self.stacks[player] else self.stacks[player]
        self._bet(player, chips)
        self.actions.append((kind, player, chips, 0, None))

    def _bet(self, player: int, chips: int) -> None:
        self.stacks[player] -= chips
        self.bets[player] += chips
        self.paid[player] += chips
        self.pot += chips

    def _able_after(self, player: int) -> list[int]:
        """Those who can act, clockwise, ending with `player`."""
        everyone = clockwise_from(player + 1, len(self.stacks))
        return everyone if len(self._able) == len(everyone) else [other for other in everyone if other in self._able]

    def _open_street(self, level: int) -> None:
        stakes = self.stakes
        self._level = level  # the bet to match
        self._acted_at: dict[int, int] = {}  # the level when each player last acted
        if stakes.limit == "limit":
            self._full_raise = stakes.small_bet if self.street < 2 else stakes.big_bet
            self._full_level = level  # where the last full bet left the level
            self._full_bets = 1 if level else 0
        else:
            self._full_raise = stakes.big_blind

    def _raise(self, player: int, level: int) -> None:
        if self.stakes.limit != "limit":
            self._full_raise = max(self._full_raise, level - self._level)
        elif 2 * (level - self._full_level) >= self._full_raise:
            self._full_level = level
            self._full_bets += 1
        self._level = level
        self._waiting = self._able_after(player)[:-1]

    def _advance(self) -> None:
        """Give the next player the turn, or end the betting."""
        if len(self._able) < 2:
            # With nobody left to bet against, there is a turn only to answer a larger bet.
            if not self._waiting or len(self.live) < 2 or self.bets[self._waiting[0]] >= max(self.bets):
                self.actor = None
                return
        elif not self._waiting:
            if self.street == RIVER:
                self.actor = None
                return
            self.street += 1
            self.actions.append(("street", self.street, 0, 0, None))
            if self._level:
                for player in self.live:
                    self.bets[player] = 0
            self._open_street(0)
            self._waiting = self._able.copy()
        self._offer(self._waiting.pop(0))

    def _offer(self, player: int) -> None:
        self.actor = player
        stack = self.stacks[player]
        owed = self._level - self.bets[player]
        if owed >= stack:
            self.to_call, self.min_raise, self.max_raise = stack, 0, 0
            return
        self.to_call = owed
        limit, full_raise = self.stakes.limit, self._full_raise
        faced = self._level - self._acted_at.get(player, -full_raise)
        if limit == "limit":
            allowed = 2 * faced >= full_raise and self._full_bets < FIXED_LIMIT_CAP
            least = most = self._full_level + full_raise - self.bets[player]
        else:
            allowed = faced >= full_raise
            least, most = owed + full_raise, stack
            if limit == "potlimit":
                most = 2 * owed + self.pot + (0 if self.street else self._short_blinds)
        if allowed and len(self._able) > 1:
            self.min_raise = least if least < stack else stack
            self.max_raise = most if most < stack else stack
        else:
            self.min_raise = self.max_raise = 0
