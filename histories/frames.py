"""A hand as a row of pictures, each with its sentence. Replays, a person's seat and transcripts all show these."""

from collections.abc import Sequence

from msgspec import Struct

from histories.wording import faces, made_hand
from holdem import all_in, betting, pots, ranks
from holdem.betting import Action, Hand
from holdem.cards import BOARD_SIZES, NAMES
from holdem.record import Replay

STREETS = ("Pre-flop", "Flop", "Turn", "River")
EQUITY_BOARDS = 1000  # exact from the flop on
# How long each kind of frame stays, in milliseconds.
DURATIONS = {"ante": 500, "blind": 350, "deal": 900, "fold": 550, "check": 650, "call": 800, "raise": 1000}
DURATIONS |= {"collect": 450, "board": 1200, "show": 1800, "return": 600, "win": 3000}


class Frame(Struct, omit_defaults=True):
    at: int  # milliseconds into the replay
    kind: str
    text: str
    stacks: list[int]
    bets: list[int]  # in front of each player
    labels: list[str]  # each player's last action
    pots: list[int]
    board: list[str]
    folded: list[int]
    player: int | None = None
    move: int | None = None  # the index of the decision that it shows
    dealt: bool = True
    shown: bool = False
    equities: dict[int, float] = {}
    best: list[str] = []  # the winning five cards


def spelled(cards: Sequence[int]) -> list[str]:
    return [NAMES[card] for card in cards]


class Film:
    """It holds no hole card that was not shown down."""

    def __init__(self, replay: Replay, names: Sequence[str]) -> None:
        self.frames: list[Frame] = []
        self.duration = 0
        self._replay, self._names = replay, names
        self._hand = hand = Hand(replay.stakes, replay.record.stacks, replay.record.button)
        self._stacks = list(replay.record.stacks)
        self._bets, self._labels = [0] * len(names), [""] * len(names)
        self._pots: list[int] = []
        self._folded: list[int] = []
        self._street, self._dealt, self._shown = 0, False, False
        self._equities: dict[int, float] = {}

        self._post(hand.actions)
        self._dealt = True
        self._add("deal", "The cards are dealt.")
        for index, move in enumerate(replay.record.moves):
            seen = len(hand.actions)
            hand.act(move)
            self._act(hand.actions[seen], index)
            if hand.street > self._street:
                self._collect(pots.side_pots(hand, hand.paid))
                self._deal_street()
        if replay.is_over:
            self._finish()

    def _add(self, kind: str, text: str, player: int | None = None, move: int | None = None) -> Frame:
        board = spelled(self._replay.board[: BOARD_SIZES[self._street]])
        lists = self._stacks.copy(), self._bets.copy(), self._labels.copy(), self._pots.copy()
        frame = Frame(self.duration, kind, text, *lists, board, self._folded.copy(), player, move)
        frame.dealt, frame.shown, frame.equities = self._dealt, self._shown, self._equities
        self.frames.append(frame)
        self.duration += DURATIONS[kind]
        return frame

    def _post(self, actions: list[Action]) -> None:
        if antes := [(player, chips) for kind, player, chips, *_ in actions if kind == "ante"]:
            for player, chips in antes:
                self._stacks[player] -= chips
            self._pots = [sum(chips for _, chips in antes)]
            self._add("ante", f"The antes come to {self._pots[0]:,}.")
        for kind, player, chips, *_ in actions:
            if kind != "ante":
                self._pay(player, chips, blind := kind.replace("_", " "))
                self._add("blind", f"{self._names[player]} posts the {blind}, {chips:,}.", player)

    def _pay(self, player: int, chips: int, label: str) -> None:
        self._stacks[player] -= chips
        self._bets[player] += chips
        self._labels[player] = label if self._stacks[player] else "all-in"

    def _act(self, action: Action, index: int) -> None:
        kind, player, chips, *_ = action
        verb = betting.verb(action, self._street)
        self._pay(player, chips, verb)
        if kind == "fold":
            self._folded.append(player)
        amount = f" to {self._bets[player]:,}" if verb == "raise" else f" {chips:,}" if chips else ""
        all_in = "" if self._stacks[player] else " and is all-in"
        self._add(kind, f"{self._names[player]} {verb}s{amount}{all_in}.", player, index)

    def _collect(self, made: list[pots.Pot]) -> None:
        had_bets = any(self._bets)
        self._bets, self._pots = [0] * len(self._bets), [value for value, _ in made]
        if had_bets:
            self._add("collect", "")
        self._labels = [label if label in ("fold", "all-in") else "" for label in self._labels]

    def _deal_street(self) -> None:
        self._street += 1
        self._update_equities()
        self._add("board", f"{STREETS[self._street]}: {faces(self._replay.dealt_on(self._street))}")

    def _update_equities(self) -> None:
        replay, self._equities = self._replay, {}
        if self._shown and (board := replay.board[: BOARD_SIZES[self._street]]) != replay.board:
            holes = [replay.holes[player] for player in replay.shown]
            (shares,) = all_in.shares(holes, board, [range(len(holes))], EQUITY_BOARDS, seed=board)
            self._equities = {player: round(share, 3) for player, share in zip(replay.shown, shares, strict=True)}

    def _finish(self) -> None:
        replay, names = self._replay, self._names
        player, excess = replay.uncalled
        if excess:
            self._stacks[player] += excess
            self._bets[player] -= excess
            if self._bets[player] < 0:  # part of an ante
                self._pots[-1] += self._bets[player]
                self._bets[player] = 0
            self._add("return", f"{names[player]} takes back {excess:,} that nobody called.", player)
        self._collect(pots.final_pots(self._hand))
        if replay.shown:
            self._shown = True
            self._update_equities()
            self._add("show", " ".join(f"{names[p]} shows {faces(replay.holes[p])}." for p in replay.shown))
        for _ in replay.run_out():
            self._deal_street()
        for pot in reversed(range(len(self._pots))):
            self._award(pot)

    def _award(self, pot: int) -> None:
        replay = self._replay
        won = [(player, chips) for player, chips, index in replay.awards if index == pot]
        source = " from the side pot" if pot else " from the main pot" if replay.awards[-1][2] else ""
        fives = [ranks.best_five([*replay.holes[player], *replay.board]) for player, _ in won if replay.shown]
        for player, chips in won:
            self._stacks[player] += chips
            self._bets[player] += chips
            self._labels[player] = ranks.describe(ranks.rank(fives[0])) if fives else "wins"
        self._pots.pop()
        wins = " and ".join(f"{self._names[player]} wins {chips:,}" for player, chips in won)
        frame = self._add("win", f"{wins}{source}{f' with {made_hand(fives[0])}' if fives else ''}.", won[0][0])
        frame.best = spelled(sorted({card for five in fives for card in five}))
