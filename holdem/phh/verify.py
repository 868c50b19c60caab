"""Replaying a history strictly: nothing missing is filled in."""

from msgspec import Struct

from holdem import pots
from holdem.betting import FOLD, Hand, IllegalMoveError
from holdem.cards import BOARD_SIZES, NAMES, spell
from holdem.phh import fairness
from holdem.phh.read import History, Step
from holdem.ranks import WORST, rank


class Verdict(Struct, omit_defaults=True):
    hand: str
    ok: bool
    action_index: int | None = None
    error: str | None = None
    finishing_stacks: list[int] | None = None


def verify(history: History, key: bytes | None = None) -> Verdict:
    """With an event's `key`, the cards must also be the ones that it deals."""
    referee = _Referee(history)
    index = 0
    try:
        for step in history.steps:
            index = step.index_in_file
            referee.apply(step)
        index = history.action_count
        stacks = referee.finish()
    except IllegalMoveError as error:
        return Verdict(history.name, ok=False, action_index=index, error=str(error))
    if key and (error_text := _misdeal(history, referee, key)):
        return Verdict(history.name, ok=False, error=error_text)
    recorded = history.finishing_stacks or stacks
    # Some sources split an odd chip into fractions, where the rules round.
    if not all(abs(ours - theirs) < 1 for ours, theirs in zip(stacks, recorded, strict=True)):
        error_text = f"the rules give {stacks}, but finishing_stacks is [{', '.join(f'{s:.15g}' for s in recorded)}]"
        return Verdict(history.name, ok=False, error=error_text, finishing_stacks=stacks)
    return Verdict(history.name, ok=True, finishing_stacks=stacks)


def _misdeal(history: History, referee: "_Referee", key: bytes) -> str:
    if not history.deal:
        return "it has no _deal, so it is not from an event"
    board, holes = fairness.cards(key, history.deal, len(history.stacks))
    if not board.startswith(bytes(referee.board)):
        return f"the key deals the board {spell(board)}"
    wrong = (player for player, known in referee.holes.items() if not set(known) <= set(holes[player]))
    return next((f"the key deals p{player + 1} {spell(holes[player])}" for player in wrong), "")


class _Referee:
    def __init__(self, history: History) -> None:
        self.hand = Hand(history.stakes, history.stacks, button=len(history.stacks) - 1)
        self.holes: dict[int, list[int]] = {}  # the known cards of each player who has been dealt in
        self.board: list[int] = []
        self.seen: set[int] = set()
        self.mucked: list[int] = []

    def apply(self, step: Step) -> None:
        if step.verb == "dh":
            self._deal_hole(step)
        elif len(self.holes) < len(self.hand.stacks):
            raise IllegalMoveError("not every player has been dealt in")
        elif step.verb == "db":
            self._deal_board(step)
        elif step.verb == "sm":
            self._show(step)
        else:
            self._move(step)

    def finish(self) -> list[int]:
        hand = self.hand
        if len(self.board) < self._board_due():
            raise IllegalMoveError("the hand stops before the board is dealt")
        if hand.actor is not None:
            raise IllegalMoveError(f"the hand stops with p{hand.actor + 1} still to act")
        # A mucked hand loses to any other, except one that was mucked earlier.
        ranks = {player: WORST + len(self.mucked) - order for order, player in enumerate(self.mucked)}
        contenders = [player for player in hand.live if player not in self.mucked]
        for player in contenders:
            if len(contenders) > 1 and len(self.holes[player]) < 2:
                raise IllegalMoveError(f"p{player + 1} reaches showdown with unknown cards")
            ranks[player] = rank(self.holes[player] + self.board) if len(contenders) > 1 else WORST
        return pots.finishing_stacks(hand, pots.awards(hand, ranks))

    def _board_due(self) -> int:
        hand = self.hand
        return 5 if hand.actor is None and len(hand.live) > 1 else BOARD_SIZES[hand.street]

    def _take(self, cards: tuple[int | None, ...]) -> list[int]:
        known = [card for card in cards if card is not None]
        for card in known:
            if card in self.seen:
                raise IllegalMoveError(f"{NAMES[card]} is dealt twice")
            self.seen.add(card)
        return known

    def _deal_hole(self, step: Step) -> None:
        if step.player in self.holes or len(step.cards) != 2:
            raise IllegalMoveError(f"p{step.player + 1} must be dealt two cards, once")
        self.holes[step.player] = self._take(step.cards)

    def _deal_board(self, step: Step) -> None:
        if len(self.board) >= self._board_due():
            actor = self.hand.actor
            raise IllegalMoveError("no board card is due" if actor is None else f"p{actor + 1} has yet to act")
        due = 1 if self.board else 3
        if len(step.cards) != due or None in step.cards:
            raise IllegalMoveError(f"this street has {due} known card{'s' if due > 1 else ''}")
        self.board += self._take(step.cards)

    def _show(self, step: Step) -> None:
        name = f"p{step.player + 1}"
        if self.hand.actor is not None:
            raise IllegalMoveError(f"{name} shows or mucks before the betting is over")
        if step.player not in self.hand.live or step.player in self.mucked:
            raise IllegalMoveError(f"{name} is out of the hand")
        if not step.cards:
            self.mucked.append(step.player)
            return
        hole = self.holes[step.player]
        new = tuple(card for card in step.cards if card is not None and card not in hole)
        if len(step.cards) != 2 or len(hole) + len(new) > 2:
            raise IllegalMoveError(f"{name} shows cards other than the two dealt")
        hole += self._take(new)

    def _move(self, step: Step) -> None:
        hand = self.hand
        if hand.actor is None:
            raise IllegalMoveError("the betting is over")
        if len(self.board) < self._board_due():
            raise IllegalMoveError("the board must be dealt first")
        if step.player != hand.actor:
            raise IllegalMoveError(f"it is p{hand.actor + 1}'s turn, not p{step.player + 1}'s")
        if step.verb != "cbr":
            hand.act(FOLD if step.verb == "f" else hand.to_call)
            return
        name, bet = f"p{step.player + 1}", hand.bets[step.player]
        if not hand.min_raise:
            raise IllegalMoveError(f"{name} may not raise")
        if step.amount < bet + hand.min_raise:
            raise IllegalMoveError(f"{name} must raise to at least {bet + hand.min_raise}")
        if step.amount > bet + hand.max_raise:
            raise IllegalMoveError(f"{name} may raise to at most {bet + hand.max_raise}")
        hand.act(step.amount - bet)
