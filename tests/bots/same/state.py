def bet(state):
    high = sum(card[0] in "ajqk" for card in state.player_cards + state.community_cards)
    pot = sum(pot.value for pot in state.pots)
    stack = state.held_money[state.index_to_action]
    roll = (high + pot // state.small_blind + stack + len(state.community_cards) + len(state.players)) % 5
    return -1 if roll == 0 else state.to_call + pot // 2 + state.big_blind if roll == 1 else state.to_call
