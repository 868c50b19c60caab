"""Checks or calls, whatever happens."""

from pokerbot import GameState


def bet(state: GameState) -> int:
    return state.to_call
