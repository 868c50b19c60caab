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
    second, most = sorted(hand.paid)[-2:]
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
        if len(players) > 1:
            best = min([ranks[player] for player in players])
            players = [player for player in players if ranks[player] == best]
        share, odd_chips = divmod(value, len(players))
        for order, player in enumerate(players):
            won.append((player, share + (order < odd_chips), index))
    return won


def finishing_stacks(hand: Hand, won: Sequence[Award]) -> list[int]:
    stacks = hand.stacks.copy()
    player, excess = uncalled(hand)
    stacks[player] += excess
    for player, chips, _ in won:
        stacks[player] += chips
    return stacks
