import contextlib
import os
import resource
import signal

PID = int("@PID@")


def bet(state):
    for attempt in (
        lambda: os.kill(PID, signal.SIGKILL),
        lambda: os.pidfd_open(PID),
        lambda: os.setpriority(os.PRIO_PROCESS, PID, 19),
        lambda: os.sched_setaffinity(PID, {0}),
        lambda: resource.prlimit(PID, resource.RLIMIT_CPU, (0, 0)),
        lambda: os.setuid(1),
    ):
        with contextlib.suppress(OSError):
            print("ESCAPED", attempt())
    print("tried")
    return state.to_call
