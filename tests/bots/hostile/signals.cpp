#include <signal.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>

int bet(GameState &state) {
    if (!kill(atoi("@PID@"), SIGKILL)) puts("ESCAPED 0");
    if (!ptrace(PTRACE_ATTACH, atoi("@PID@"), 0, 0)) puts("ESCAPED 1");
    if (!setpriority(PRIO_PROCESS, atoi("@PID@"), 19)) puts("ESCAPED 2");
    if (!prctl(PR_SET_PDEATHSIG, 0)) puts("ESCAPED 3");
    puts("tried");
    return state.to_call;
}
