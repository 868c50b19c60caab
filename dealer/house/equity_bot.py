"""Weighs its share of the pot against the price. It respects rare bets, and bluffs those who fold."""

from collections import Counter

from pokerbot import GameState, equity

seen: Counter[str] = Counter()  # our decisions with this opponent in the hand
bets: Counter[str] = Counter()  # those at which they had bet or raised
tested: Counter[str] = Counter()  # our bets against them before the river
stayed: Counter[str] = Counter()  # those after which they were still there


def bet(state: GameState, last_bet_in_hand: int = 0) -> tuple[int, int]:
    me = state.index_to_action
    opponents = {name: chips for name, chips in zip(state.players, state.bet_money, strict=True) if chips >= 0}
    del opponents[state.players[me]]
    unraised = 0 if state.community_cards else state.big_blind
    bettors = [name for name, chips in opponents.items() if chips > max(unraised, state.bet_money[me])]
    seen.update(opponents.keys())
    bets.update(bettors)
    if last_bet_in_hand == state.hand_number:
        stayed.update(opponents.keys())

    chips = choose(state, list(opponents), bettors)
    if chips > state.to_call and len(state.community_cards) < 5:
        tested.update(opponents.keys())
        return chips, state.hand_number
    return chips, 0


def choose(state: GameState, opponents: list[str], bettors: list[str]) -> int:
    share = equity(state.player_cards, state.community_cards, len(opponents), trials=100)
    fair_share = 1 / (len(opponents) + 1)
    pot = sum(pot.value for pot in state.pots) + state.to_call
    if bettors:
        # A rare bet means a hand far better than the random one that `equity` assumes.
        frequency = min((bets[name] + 1) / (seen[name] + 5) for name in bettors)
        share **= max(1.0, min(8.0, 0.4 / frequency))
    elif not state.community_cards and all(stayed[name] + 2 < tested[name] / 2 for name in opponents):
        return max(state.to_call, state.min_raise)

    if state.min_raise and share > fair_share + (0.25 if bettors else 0.1):
        return max(state.min_raise, state.to_call + int(pot * share))
    if not bettors and share > 0.6 * fair_share:
        return state.to_call
    return state.to_call if share > state.to_call / pot + 0.05 else -1
