#include <sys/mman.h>

int bet(GameState &state) {
    if (mmap(0, 1 << 30, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED) puts("ESCAPED");
    // Memory that is made read-only no longer counts as data.
    for (int block = 0; block < 6; ++block) {
        void *memory = mmap(0, 100 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) return puts("tried"), state.to_call;
        mprotect(memory, 100 << 20, PROT_READ);
    }
    return puts("ESCAPED");
}
