int bet(GameState &) {
    for (;;) fputs(std::string(100000, 'x').c_str(), stderr);
}
