"""Side pots, uncalled chips and who gets what."""

from collections.abc import Mapping, Sequence

from holdem.betting import Hand

Pot = tuple[int, list[int]]  # its value, and who can win it
Award = tuple[int, int, int]  # the player, the chips and the pot's index


def side_pots(hand: Hand, paid: Sequence[int]) -> list[Pot]:
    """The pots that `paid` makes, the main pot first. Only a live all-in closes one."""
    pots: list[Pot] = []
    players = hand.live
    dead = hand.pot - sum(hand.paid)  # a big-blind ante
    taken = 0
    for cap in sorted({paid[player] for player in players if not hand.stacks[player]}):
        reached = dead + sum(min(chips, cap) for chips in paid)
        pots.append((reached - taken, players))
        taken = reached
        players = [player for player in players if paid[player] > cap or hand.stacks[player]]
    if rest := dead + sum(paid) - taken:
        pots.append((rest, players))
    return pots


def uncalled(hand: Hand) -> tuple[int, int]:
    """Who put in the most, and how much of it nobody matched."""
    second = most = 0
    for chips in hand.paid:
        if chips > second:
            second, most = (most, chips) if chips > most else (chips, most)
    return hand.paid.index(most), most - second


def final_pots(hand: Hand) -> list[Pot]:
    """The pots of a hand whose betting is over, without the uncalled chips."""
    player, excess = uncalled(hand)
    if not hand.has_all_in:
        return [(hand.pot - excess, hand.live)]
    paid = hand.paid.copy()
    paid[player] -= excess
    return side_pots(hand, paid)


def awards(hand: Hand, ranks: Mapping[int, int] | Sequence[int]) -> list[Award]:
    """Split each pot by the live players' `ranks`, which an uncontested hand does not need."""
    won = []
    for index, (value, players) in enumerate(final_pots(hand)):
        winners = players[:1]
        for player in players[1:]:
            if ranks[player] < ranks[winners[0]]:
                winners = [player]
            elif ranks[player] == ranks[winners[0]]:
                winners.append(player)
        for left in range(len(winners), 0, -1):
            share = (value + left - 1) // left  # rounded up, so that odd chips go to the earlier seats
            won.append((winners[-left], share, index))
            value -= share
    return won


def finishing_stacks(hand: Hand, won: Sequence[Award]) -> list[int]:
    stacks = hand.stacks.copy()
    player, excess = uncalled(hand)
    stacks[player] += excess
    for player, chips, _ in won:
        stacks[player] += chips
    return stacks
