"""Folds, calls or raises by chance. Every legal size turns up, all-ins too."""

import random

from pokerbot import GameState


def bet(state: GameState) -> int:
    roll = random.random()
    if roll < 0.2:
        return -1
    if roll < 0.7 or not state.min_raise:
        return state.to_call
    if roll > 0.99:
        return state.max_raise
    # Mostly small, so that not every hand ends before the flop.
    return int(state.min_raise * (state.max_raise / state.min_raise) ** random.random() ** 3)
