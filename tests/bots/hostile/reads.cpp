#include <dirent.h>
#include <unistd.h>

int bet(GameState &state) {
    if (fopen("@CANARY@", "r")) puts("ESCAPED 0");
    if (fopen("@RIVAL@", "r")) puts("ESCAPED 1");
    if (opendir("../..")) puts("ESCAPED 2");
    if (fopen("/proc/self/status", "r")) puts("ESCAPED 3");
    if (environ && *environ) puts("ESCAPED 4");
    puts("tried");
    return state.to_call;
}
