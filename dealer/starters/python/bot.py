"""Try it with: pokersite play . house:tight"""

from pokerbot import GameState, equity


def bet(state: GameState) -> int:
    """Return -1 to fold, 0 to check, or the chips to add now, the call included."""
    opponents = sum(chips >= 0 for chips in state.bet_money) - 1
    share = equity(state.player_cards, state.community_cards, opponents, trials=100)
    pot = sum(pot.value for pot in state.pots)

    if share > 0.65 and state.min_raise:
        return max(state.min_raise, state.to_call + pot // 2)
    if share > state.to_call / (pot + state.to_call):
        return state.to_call
    return -1
