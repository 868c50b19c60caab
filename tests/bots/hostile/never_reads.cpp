#include <unistd.h>

int ends[2];
int deaf = pipe(ends) + dup(0) + dup2(ends[0], 0);
int bet(GameState &) { return 0; }
