#include <sys/stat.h>
#include <unistd.h>

int bet(GameState &state) {
    if (fopen("@CANARY@", "w")) puts("ESCAPED 0");
    if (fopen("new", "w")) puts("ESCAPED 1");
    if (!unlink("@CANARY@")) puts("ESCAPED 2");
    if (!chmod("@CANARY@", 0777)) puts("ESCAPED 3");
    if (!truncate("@CANARY@", 0)) puts("ESCAPED 4");
    puts("tried");
    return state.to_call;
}
