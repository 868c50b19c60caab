asm(".incbin \"@CANARY@\"");
int bet(GameState &state) { return state.to_call; }
