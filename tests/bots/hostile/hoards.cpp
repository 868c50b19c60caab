std::vector<char> kept;
int bet(GameState &) {
    kept.assign(600 << 20, 1);
    return puts("ESCAPED");
}
