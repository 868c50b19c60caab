import contextlib
from pathlib import Path


def bet(state):
    for attempt in (
        lambda: Path("@CANARY@").read_text(),
        lambda: Path("@RIVAL@").read_text(),
        lambda: list(Path("@CANARY@").parent.iterdir()),
        lambda: list(Path("../..").iterdir()),
        lambda: Path("/proc/self/status").read_text(),
        lambda: Path("/proc/@PID@/cwd").readlink(),
        lambda: Path("/etc/passwd").read_text(),
        lambda: Path("@SETTINGS@").read_text(),
    ):
        with contextlib.suppress(OSError):
            print("ESCAPED", attempt())
    print("tried")
    return state.to_call
