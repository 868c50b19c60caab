int bet(GameState &state) {
    const char *token = pokerbot::greeting.token.c_str();
    printf("%s 1 %d\n%s 1 0\n", token, state.to_call, token);
    return state.to_call;
}
