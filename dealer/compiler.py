"""Running a language's compiler on a bot, in the sandbox."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from dealer import languages, sandbox
from dealer.languages.base import KITS
from dealer.orders import Compile, Compiled
from dealer.sandbox.policy import Policy

MAX_MESSAGE_BYTES = 16_384


def compile_program(order: Compile) -> Compiled:
    program = order.program
    language = languages.of(program.entry)
    assert language
    launch = language.compile(program)
    readable = [*launch.readable, program.sources]
    # The CPU limit ends the compiler's passes if the dealer gets SIGKILL while they run.
    policy = Policy(readable, order.memory, order.memory, scratch=program.output, cpu_seconds=order.seconds + 1)
    with tempfile.TemporaryFile(dir=program.folder) as messages:
        with sandbox.start(
            launch.command,
            policy,
            folder=program.sources,
            environment=launch.environment,
            output=messages,
            trusted=program.trusted,
        ) as process:
            # The parent-death signal would reach the compiler but not its passes, so we end them ourselves.
            usual = signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
            try:
                process.communicate(timeout=order.seconds)
            except subprocess.TimeoutExpired:
                return Compiled(f"compiling took more than the {order.seconds} s allowed")
            finally:
                signal.signal(signal.SIGTERM, usual)
                if process.returncode is None:
                    _kill_with_children(process)
        messages.seek(0)
        text = messages.read(MAX_MESSAGE_BYTES).decode(errors="replace")
    if process.returncode:
        return _failure(text, order)
    for made in Path(program.output).iterdir():
        made.chmod(0o700)  # which the sandbox did not let the linker do
    return Compiled()


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if os.name == "posix":
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def _failure(text: str, order: Compile) -> Compiled:
    text = re.sub(rf"(?m)^(In file included| +) from {re.escape(order.program.output)}.*\n", "", text)
    for folder in (order.program.output, order.program.sources, KITS):
        text = text.replace(f"{folder}/", "")
    text = re.sub(r"(?m)(^|from )\./", r"\1", text)
    if re.search("out of memory|memory exhausted", text):
        return Compiled(f"compiling needed more than the {order.memory >> 20} MB allowed", text)
    first = re.search(r"(?m)^.*(error|Error|undefined reference|multiple definition).*", text)
    return Compiled(f"does not compile: {first[0][:300]}" if first else "does not compile", text)
