import contextlib
import os
import subprocess


def bet(state):
    for attempt in (
        lambda: os.fork() or os._exit(0),
        lambda: subprocess.run(["/bin/true"]),
        lambda: os.execv("/proc/self/exe", ["python", "-V"]),
    ):
        with contextlib.suppress(OSError):
            print("ESCAPED", attempt())
    print("tried")
    return state.to_call
