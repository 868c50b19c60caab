"""The one way that a bot or its compiler is started."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from typing import IO

from dealer.errors import HostError, NoSandboxError
from dealer.sandbox.policy import Policy


@cache
def problem() -> str:
    """Why this machine has no sandbox; empty if it has one."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    try:
        from dealer.sandbox import confine
    except (RuntimeError, OSError):  # pyseccomp looks for the library on import
        return "the sandbox needs the libseccomp library (Debian and Ubuntu call it libseccomp2)"
    return confine.problem()


def start(
    command: Sequence[str],
    policy: Policy,
    *,
    folder: str,
    environment: Mapping[str, str],
    output: int | IO[bytes],
    trusted: bool,
) -> subprocess.Popen[bytes]:
    """Run `command` in `folder`, in a process group of its own, with stdout and stderr going to `output`."""
    if problem() and not trusted:
        raise NoSandboxError(problem())
    enter = None
    if not problem():
        from dealer.sandbox import confine

        enter = confine.entrance(command, policy, environment)
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            bufsize=0,
            cwd=folder,
            env=environment,
            # Not a session, which the kernel may schedule as a group, making every switch slower.
            process_group=0 if os.name == "posix" else None,
            preexec_fn=enter,
        )
    except (subprocess.SubprocessError, OSError) as error:
        raise HostError(f"{command[0]} could not be started in the sandbox: {error}") from error
