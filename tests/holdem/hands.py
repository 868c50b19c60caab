"""Seeded random hands, biased towards short stacks, where the rules are hard."""

import random

from holdem import deck, pots, showdown
from holdem.betting import FOLD, Hand
from holdem.record import Record, Replay
from holdem.stakes import Stakes


def random_table(rng):
    big_blind = rng.choice([2, 5, 10])
    stakes = Stakes(
        rng.choice(["nolimit", "potlimit", "limit"]),
        rng.randint(0, big_blind),
        big_blind,
        ante=rng.choice([0, 0, 1, 7]),
        small_bet=big_blind,
        big_bet=2 * big_blind,
        big_blind_ante=rng.random() < 0.3,
    )
    stacks = [rng.randint(1, rng.choice([8, 40, 150])) for _ in range(rng.randint(2, 10))]
    return stakes, stacks, rng.randrange(len(stacks))


def random_move(rng, hand):
    moves = [hand.to_call] * 3 + [FOLD] * bool(hand.to_call)
    if hand.min_raise:
        moves += [hand.min_raise, rng.randint(hand.min_raise, hand.max_raise)]
    return rng.choice(moves)


def random_replay(seed, table=random_table):
    rng = random.Random(seed)
    stakes, stacks, button = table(rng)
    hand, moves = Hand(stakes, stacks, button), []
    while hand.actor is not None:
        assert len(moves) < 1000, "the hand does not end"
        moves.append(random_move(rng, hand))
        hand.act(moves[-1])
    cards = deck.deal(b"test", seed, len(stacks))
    after = pots.finishing_stacks(hand, showdown.settle(hand, *deck.split(cards)))
    record = Record(seed, 0, button, stacks, cards, moves, [0] * len(moves), after, [])
    return Replay(stakes, record)
