// Try it with: pokersite play . house:tight

// Return -1 to fold, 0 to check, or the chips to add now, the call included.
function bet(state) {
  const [first, second] = state.player_cards.map((card) => card[0]);
  const paired = first === second || state.community_cards.some((card) => [first, second].includes(card[0]));
  const pot = state.pots.reduce((sum, each) => sum + each.value, 0);

  if (paired && state.min_raise && state.to_call < pot / 4) return Math.max(state.min_raise, pot / 2);
  if (paired || state.to_call <= state.big_blind) return state.to_call;
  return -1;
}
