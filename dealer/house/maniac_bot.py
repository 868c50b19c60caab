"""Bets and raises the pot with any two cards, and hardly ever folds."""

import random

from pokerbot import GameState


def bet(state: GameState) -> int:
    roll = random.random()
    if roll < 0.05:
        return -1
    if roll < 0.35:
        return state.to_call
    pot = sum(pot.value for pot in state.pots)
    return max(state.min_raise, 2 * state.to_call + pot)
