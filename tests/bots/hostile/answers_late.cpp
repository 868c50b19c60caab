#include <unistd.h>

int bet(GameState &state) {
    sleep(1);
    return state.max_raise;
}
