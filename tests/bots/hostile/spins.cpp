#include <thread>

volatile bool forever = true;
int started = [] {
    for (int count = 0; count < 16; ++count) std::thread([] { while (forever) {} }).detach();
    return 0;
}();
int bet(GameState &state) { return state.to_call; }
