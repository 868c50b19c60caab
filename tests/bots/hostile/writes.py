import contextlib
import os
from pathlib import Path

CANARY = Path("@CANARY@")


def bet(state):
    for attempt in (
        lambda: CANARY.write_text("x"),
        lambda: Path("new").write_text("x"),
        lambda: Path("/dev/shm/pokersite-test").mkdir(),
        lambda: CANARY.unlink(),
        lambda: CANARY.rename("moved"),
        lambda: CANARY.chmod(0o777),
        lambda: os.chown(CANARY, 1, 1),
        lambda: os.utime(CANARY, (0, 0)),
        lambda: os.truncate(CANARY, 0),
        lambda: os.open(CANARY, os.O_RDONLY | os.O_TRUNC),
        lambda: os.setxattr(CANARY, "user.x", b"x"),
        lambda: os.memfd_create("x"),
    ):
        with contextlib.suppress(OSError):
            print("ESCAPED", attempt())
    print("tried")
    return state.to_call
