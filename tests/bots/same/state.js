function bet(state) {
  const high = [...state.player_cards, ...state.community_cards].filter((card) => "ajqk".includes(card[0])).length;
  const pot = state.pots.reduce((sum, pot) => sum + pot.value, 0);
  const stack = state.held_money[state.index_to_action];
  const roll = (high + Math.floor(pot / state.small_blind) + stack + state.community_cards.length + state.players.length) % 5;
  return roll == 0 ? -1 : roll == 1 ? state.to_call + pot / 2 + state.big_blind : state.to_call;
}
