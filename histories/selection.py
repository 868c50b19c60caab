"""Which hands someone wants: the filters of lists, exports and statistics."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from accounts.models import User
from histories.hands import OpenBlock, StoredHand
from histories.models import Game
from holdem import deck
from holdem.cards import holding
from holdem.counting import Finished, Marks
from holdem.positions import position_names
from submissions.models import Player, Version


@dataclass(frozen=True)
class Selection:
    """`forms.SelectionForm` makes these, and sees to it that a filter tells its user of no hidden card."""

    player: Player | None = None
    user: User | None = None  # any Player of theirs
    version: Version | None = None
    opponent: Player | None = None
    game: Game | None = None
    kind: str = ""
    stakes: str = ""
    since: date | None = None
    until: date | None = None
    min_pot: int | None = None  # in big blinds
    showdown: bool | None = None
    fault: bool = False
    # These speak of the selected Player.
    result: str = ""
    position: str = ""
    holding: str = ""
    mark: str = ""  # one of `counting.COUNTS`

    @property
    def needs_hands(self) -> bool:
        """Whether it has a filter that summaries cannot answer."""
        by_hand = self.opponent, self.min_pot, self.fault, self.result, self.position, self.holding, self.mark
        return any(by_hand) or self.showdown is not None

    @property
    def lookups(self) -> dict[str, Any]:
        """The filters that sittings and summaries have in common."""
        values = self.player, self.version, self.game, self.since, self.until
        paths = "player", "version", "game", "day__gte", "day__lte"
        return {path: value for path, value in zip(paths, values, strict=True) if value}

    def admits_block(self, block: OpenBlock) -> bool:
        if self.opponent and self.opponent not in block.players:
            return False
        return self.kind in ("", block.game.kind) and (not self.stakes or self.stakes == str(block.content.stakes))

    def admits(self, hand: StoredHand, me: int | None) -> bool:
        """`me` is the selected Player's index in the hand. The tests that need no replay come first."""
        if (self.fault and not hand.record.faults) or (me is not None and not self._admits_for(hand, me)):
            return False
        if self.user and not self.player and [player.owner for player in hand.block.players].index(self.user) != me:
            return False  # a hand with two of the user's Players counts once
        if self.min_pot and hand.replay.pot < self.min_pot * hand.replay.stakes.big_blind:
            return False
        return self.showdown is None or self.showdown == bool(
            hand.replay.shown if me is None else me in hand.replay.shown
        )

    def _admits_for(self, hand: StoredHand, me: int) -> bool:
        record = hand.record
        net = record.finishing_stacks[me] - record.stacks[me]
        if self.result and (net if self.result == "won" else -net) <= 0:
            return False
        if self.position and position_names(len(record.stacks))[me - record.button] != self.position:
            return False
        if self.holding and holding(*deck.hole(record.cards, me)) != self.holding:
            return False
        if self.fault:
            deciders = hand.replay.deciders()
            if all(deciders[move] != me for move, _ in record.faults):
                return False
        if self.mark:
            return bool(
                Marks([Finished(hand.replay.hand, record, hand.replay.awards)], len(record.stacks)).of[me][self.mark]
            )
        return True
