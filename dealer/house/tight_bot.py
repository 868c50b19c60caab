"""Waits for good starting cards, bets when it has hit, and otherwise gives up."""

from pokerbot import GameState, hand_name

RANKS = "23456789tjqka"


def bet(state: GameState) -> int:
    low, high = sorted(RANKS.index(card[0]) + 2 for card in state.player_cards)
    if state.community_cards:
        board = [RANKS.index(card[0]) + 2 for card in state.community_cards]
        made = hand_name(state.player_cards + state.community_cards)
        paired = low == high or low in board or high in board
        top_pair = max(board) in (low, high) or low == high > max(board)
        strong = top_pair or made not in ("high card", "pair", "two pair", "three of a kind")
        playable = paired
    else:
        strong = low == high >= 10 or (high == 14 and low >= 12)
        playable = low == high or low >= 10 or (high == 14 and low >= 8)

    pot = sum(pot.value for pot in state.pots)
    if strong:
        return max(state.min_raise, state.to_call + pot * 2 // 3) if state.to_call < pot // 2 else state.to_call
    return state.to_call if playable and state.to_call <= 4 * state.big_blind else -1
