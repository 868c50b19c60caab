asm(".rept 1000000\n.rept 1000\n.rept 1000\n.endr\n.endr\n.endr");
int bet(GameState &state) { return state.to_call; }
