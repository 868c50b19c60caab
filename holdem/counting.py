"""Counting finished hands into tallies. docs/statistics.md defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from holdem import all_in, deck, tally
from holdem.betting import RIVER, Hand
from holdem.cards import holding
from holdem.positions import position_names
from holdem.pots import Award
from holdem.record import Record
from holdem.tally import Extreme, Segment, Tally
from holdem.winrate import WinRate

COUNTS = {
    "preflop_hands": "decisions before the flop",
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet_chances": "chances to 3-bet",
    "three_bets": "3-bets",
    "bets_and_raises": "bets and raises after the flop",
    "calls": "calls after the flop",
    "flops": "flops seen",
    "showdowns": "showdowns",
    "showdowns_won": "showdowns won",
}


class Finished(Struct):
    hand: Hand
    record: Record
    awards: Sequence[Award]


class Marks:
    """For each count and player, the index of every hand that adds one to it."""

    def __init__(self, hands: Sequence[Finished], players: int) -> None:
        self.of = [{name: list[int]() for name in COUNTS} for _ in range(players)]
        self.micros: list[list[int]] = [[] for _ in range(players)]
        for index, finished in enumerate(hands):
            self._mark(index, finished.hand, finished.record, finished.awards)

    def _mark(self, index: int, hand: Hand, record: Record, awards: Sequence[Award]) -> None:
        of, micros = self.of, record.micros
        raises = street = move = 0
        for kind, player, _, _, could_raise in hand.actions:
            if could_raise is None:  # a forced bet, or a new street
                street += kind == "street"
                continue
            self.micros[player].append(micros[move])
            move += 1
            if street:
                if kind == "fold":
                    of[player]["flops"].append(index)
                elif kind != "check":
                    of[player]["calls" if kind == "call" else "bets_and_raises"].append(index)
                continue
            marks = of[player]
            _once(marks["preflop_hands"], index)
            if raises == 1 and could_raise:
                marks["three_bet_chances"].append(index)
            if kind in ("call", "raise"):
                _once(marks["vpip"], index)
            if kind == "raise":
                _once(marks["pfr"], index)
                raises += 1
                if raises == 2:
                    marks["three_bets"].append(index)
        if len(hand.live) > 1:
            for player in hand.live:
                of[player]["flops"].append(index)
                of[player]["showdowns"].append(index)
            for player, _, _ in awards:
                _once(of[player]["showdowns_won"], index)
        elif street:
            of[hand.live[0]]["flops"].append(index)


def _once(indexes: list[int], index: int) -> None:
    if not indexes or indexes[-1] != index:
        indexes.append(index)


class Counted(NamedTuple):
    tally: Tally
    nets: list[int]  # by hand
    adjusted_nets: list[float]


def count(hands: Sequence[Finished], labels: Sequence[str], big_blind: int) -> list[Counted]:
    """Each player's tally. `labels` name the players in each other's results."""
    players = range(len(labels))
    records = [finished.record for finished in hands]
    marks = Marks(hands, len(labels))
    nets = [[record.finishing_stacks[player] - record.stacks[player] for record in records] for player in players]
    expected = {
        index: all_in.expected_nets(finished.hand, finished.record.cards)
        for index, finished in enumerate(hands)
        if finished.hand.street < RIVER and len(finished.hand.live) > 1
    }
    flows = _flows(nets)
    tallies = []
    for player, net in enumerate(nets):
        adjusted: list[float] = list(net)
        for index, fair in expected.items():
            adjusted[index] = fair[player]
        positions = position_names(len(labels))
        seats = [positions[player - record.button] for record in records]
        holdings = [holding(*deck.hole(record.cards, player)) for record in records]
        counts = {name: len(indexes) for name, indexes in marks.of[player].items()}
        counted = Tally(
            counts=counts | {"hands": len(records), "net": sum(net)},
            rate=WinRate.of(net, big_blind),
            adjusted=WinRate.of(adjusted, big_blind),
            by_position=_rates_by(seats, net, big_blind),
            by_opponent={
                labels[other]: WinRate.of(flows[player][other], big_blind, samples=len(records))
                for other in players
                if other != player
            },
            times=_histogram(marks.micros[player]),
            curve=_curve(net, adjusted, marks.of[player]["showdowns"], big_blind),
            extremes=_extremes(net, records, big_blind),
            by_holding=_rates_by(holdings, net, big_blind),
            played_holding=Counter([holdings[index] for index in marks.of[player]["vpip"]]),
        )
        tallies.append(Counted(counted, net, adjusted))
    return tallies


def _flows(nets: list[list[int]]) -> list[list[list[float]]]:
    """What each player took from each other, hand by hand: a loss is shared out in proportion to the wins."""
    flows: list[list[list[float]]] = [[[] for _ in nets] for _ in nets]
    for results in zip(*nets, strict=True):
        winners = [(player, net) for player, net in enumerate(results) if net > 0]
        all_won = winners[0][1] if len(winners) == 1 else sum(net for _, net in winners)
        for loser, net in enumerate(results):
            if net < 0:
                for winner, won in winners:
                    flows[loser][winner].append(lost := net * won / all_won)
                    flows[winner][loser].append(-lost)
    return flows


def _rates_by(keys: list[str], nets: list[int], big_blind: int) -> dict[str, WinRate]:
    groups = defaultdict(list)
    for key, net in zip(keys, nets, strict=True):
        groups[key].append(net)
    return {key: WinRate.of(group, big_blind) for key, group in groups.items()}


def _histogram(micros: list[int]) -> dict[int, int]:
    histogram: dict[int, int] = defaultdict(int)
    for value, times in Counter(micros).items():
        step = 10 ** max(0, len(str(value)) - 2)
        histogram[-(-value // step) * step] += times
    return histogram


def _extremes(nets: list[int], records: list[Record], big_blind: int) -> list[Extreme]:
    order = sorted(range(len(nets)), key=nets.__getitem__)
    ends = {*order[: tally.EXTREMES], *order[-tally.EXTREMES :]}
    return tally.extremes(Extreme(nets[index] / big_blind, records[index].number) for index in ends)


def _curve(nets: list[int], adjusted: list[float], showdowns: list[int], big_blind: int) -> list[Segment]:
    at_showdown = [0] * len(nets)
    for index in showdowns:
        at_showdown[index] = nets[index]
    step = len(nets) // tally.CURVE_SEGMENTS + 1
    parts = [slice(first, first + step) for first in range(0, len(nets), step)]
    return [
        Segment(len(nets[part]), *(sum(chips[part]) / big_blind for chips in (nets, adjusted, at_showdown)))
        for part in parts
    ]
