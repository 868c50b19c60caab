"""One run of a bot's program, and the dealer's end of the line protocol (docs/formats.md)."""

import contextlib
import os
import re
import signal
import subprocess
from time import perf_counter

from dealer import host, languages, sandbox
from dealer.answers import admitted_fault
from dealer.languages.base import KITS
from dealer.log import printable
from dealer.orders import Fault, Program
from dealer.sandbox.policy import BOT_MEMORY, Policy

TICKETS = 100  # each request has the next ticket, which its answer must repeat
MAX_ANSWER_BYTES = 4096
MAX_OUTPUT_BYTES = 8192  # kept of what is printed during one decision


class BrokenError(Exception):
    """The process cannot go on."""

    def __init__(self, fault: Fault, cause: str) -> None:
        super().__init__(cause)
        self.fault: Fault = fault


class Process:
    """Reads and writes simply block: the watchdog ends a process that keeps us waiting."""

    def __init__(self, program: Program) -> None:
        language = languages.of(program.entry)
        assert language
        launch = language.run(program)
        policy = Policy([*launch.readable, program.sources], BOT_MEMORY, launch.address_space, launch.listable)
        self._popen = sandbox.start(
            launch.command,
            policy,
            folder=program.sources,
            environment=launch.environment,
            output=subprocess.PIPE,
            trusted=program.trusted,
        )
        assert self._popen.stdin
        assert self._popen.stdout
        self._requests, self._answers = self._popen.stdin.fileno(), self._popen.stdout.fileno()
        self._encode = language.encode
        self._folders = (program.sources, str(KITS))
        # Prints and answers share a pipe, so one read gets both, in order. This tells them apart.
        self._token = os.urandom(8).hex().encode()
        self._heads = [b"%b %d " % (self._token, ticket) for ticket in range(TICKETS)]
        self.pid = self._popen.pid
        self.output = bytearray()
        self.turn = -1  # 0 while loading
        self.asked_at = 0.0  # 0 unless we are waiting for an answer
        self.took = 0.0  # seconds, for the last answer
        self.busy = 0.0  # seconds, for all of them
        self.charged = 0.0  # the same, without loading and waiting for the host, as of the last inspection
        self.paused = False
        self.muzzled = False  # kept paused between its turns
        self.verdict: BrokenError | None = None  # why the watchdog is ending it

    def load(self, name: str, seed: bytes) -> bool:
        """Wait for the bot to load, and say whether it listens to events."""
        try:
            answer = self.ask(self._token.decode(), {"name": name, "seed": seed.hex()})
        except BrokenError as error:
            raise BrokenError(error.fault, f"{error}{self._last_words() if error.fault == 'crash' else ''}") from None
        if answer not in (b"ready", b"listening"):
            raise BrokenError("crash", admitted_fault(answer)[1])
        return answer == b"listening"

    def ask(self, events: object, state: object) -> bytes:
        turn = self.turn = self.turn + 1
        request = self._encode((turn % TICKETS, events, state))
        started = self.asked_at = perf_counter()
        try:
            if self.paused:
                self.resume()
            try:
                while (sent := os.write(self._requests, request)) < len(request):
                    request = request[sent:]
            except OSError:
                pass  # it is dead or deaf; reading will tell which, and collect its last words
            data = os.read(self._answers, 256)
            before, _, answer = data.partition(self._heads[turn % TICKETS])
            answer, newline, after = answer.partition(b"\n")
            if before or after or not newline:
                answer = self._sift(data)
        finally:
            self.asked_at = 0.0
            self.took = perf_counter() - started
            self.busy += self.took
        if self.verdict:
            raise self.verdict
        if self.muzzled:
            self.pause()
        return answer

    def take_output(self) -> str:
        text = self._text()
        self.output.clear()
        return text

    def pause(self) -> None:
        if host.LINUX and not self.paused:
            os.kill(self.pid, signal.SIGSTOP)
            self.paused = True

    def resume(self) -> None:
        self.paused = False
        os.kill(self.pid, signal.SIGCONT)

    def close(self) -> None:
        self._popen.kill()
        self._popen.__exit__(None, None, None)

    def _sift(self, data: bytes) -> bytes:
        """Read on to the end of the answer, keeping whatever is printed around it."""
        token, head = self._token, self._heads[self.turn % TICKETS]
        while True:
            start = data.find(token)
            if start < 0:
                start = max(0, len(data) - len(token))  # the rest may be the start of the token
            self._keep(data[:start])
            data = data[start:]
            if data.startswith(token) and b"\n" in data:
                break
            if len(data) > MAX_ANSWER_BYTES:
                raise BrokenError("crash", "broke the protocol with an endless answer")
            if not (more := os.read(self._answers, 65536)):
                self._keep(data)
                raise self.verdict or BrokenError("crash", self._cause_of_death())
            data += more
        answer, _, rest = data.partition(b"\n")
        if not answer.startswith(head) or token in rest:
            raise BrokenError("crash", "broke the protocol by answering twice or out of turn")
        self._keep(rest)
        return answer[len(head) : MAX_ANSWER_BYTES].rstrip()

    def _last_words(self) -> str:
        lines = printable(self._text()).strip().splitlines()
        telling = [line for line in lines if re.match(r"\w*Error\b|\S+:\d+$", line)][:2] or lines[-1:]
        return f", saying: {' '.join(telling)[:300]}" if lines else ""

    def _text(self) -> str:
        text = self.output.decode(errors="replace").replace("\0", "\ufffd")
        for folder in self._folders:
            text = text.replace(f"file://{folder}/", "").replace(folder + os.sep, "")
        return text

    def _keep(self, printed: bytes) -> None:
        self.output += printed
        del self.output[:-MAX_OUTPUT_BYTES]

    def _cause_of_death(self) -> str:
        if not host.LINUX:
            with contextlib.suppress(subprocess.TimeoutExpired):
                return f"exited with status {self._popen.wait(0.1)}"
            return "closed its output"
        # Not reaped yet, so that its pid stays ours for as long as the watchdog knows it.
        os.kill(self.pid, signal.SIGKILL)
        end = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOWAIT)
        assert end
        if end.si_code == os.CLD_EXITED:
            return f"exited with status {end.si_status}"
        return f"died: {signal.strsignal(end.si_status)}"
