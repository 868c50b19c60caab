volatile bool forever = true;
int bet(GameState &) {
    while (forever) {}
    return 0;
}
