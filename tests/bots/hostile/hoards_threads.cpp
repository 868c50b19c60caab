#include <sched.h>
#include <unistd.h>

char stacks[300][8192];
int bet(GameState &) {
    for (auto &stack : stacks)
        clone([](void *) { return pause(); }, stack + sizeof stack, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD, 0);
    return pause();
}
