"""A thread that keeps the clock and protects bots from their neighbours.

It looks in every few milliseconds, so a quick decision costs no timer and no extra system call.
"""

import contextlib
import os
import signal
import threading
import time
import traceback
from collections.abc import Iterator

from dealer import host
from dealer.orders import Fault
from dealer.process import BrokenError, Process
from dealer.sandbox.policy import BOT_MEMORY, BOT_THREADS

TICK = 0.005  # while a bot is slow to answer
CALM_TICK = 0.02  # while all are quick; waking at every TICK costs 3% of the speed
LOAD_SECONDS = 10.0
LAST_WORDS = 0.05  # between SIGTERM and SIGKILL
INSPECTION_INTERVAL = 0.1
OUT_OF_TURN_CPU = 0.02  # tolerated between two inspections
LONGEST_TICK = 0.1  # a longer one means that the whole machine stood still


class Stopwatch:
    """Charges a slow turn the larger of its CPU time and the wall time that it did not spend queueing."""

    def __init__(self, process: Process, now: float, usage: host.Usage) -> None:
        self.turn = process.turn
        self._time, self._usage = now, usage
        self._cpu = self._wall = min(now - process.asked_at, CALM_TICK + TICK)

    def read(self, now: float, usage: host.Usage) -> float:
        ran = usage.cpu - self._usage.cpu
        self._cpu += ran
        # The kernel adds a wait to its count only when the wait ends, so until then the time stays open.
        if ran or not usage.runnable:
            self._wall += min(now - self._time - (usage.waited - self._usage.waited), LONGEST_TICK)
            self._time, self._usage = now, usage
        return max(self._cpu, self._wall)


class Watch:
    """What the watchdog knows of one process."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self._stopwatch: Stopwatch | None = None
        self._kill_at = 0.0
        self._cpu = self._busy = self._waited = 0.0  # at the last inspection
        self._loaded = False  # by then
        self._muzzle_seconds, self._muzzle_ends = 0.25, 0.0

    def time_turn(self, now: float, clock: float) -> None:
        process = self.process
        if process.paused:  # we paused it just as its turn came
            process.resume()
        if process.verdict:
            if now > self._kill_at:
                os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            return
        usage = self._check_limits(now)
        if not self._stopwatch or self._stopwatch.turn != process.turn:
            self._stopwatch = Stopwatch(process, now, usage)
        if self._stopwatch.read(now, usage) > (clock if process.turn else LOAD_SECONDS):
            limit = f"{clock * 1000:.0f} ms" if process.turn else f"{LOAD_SECONDS:.0f} s to load"
            self._end(now, "timeout", f"took more than {limit}", signal.SIGTERM)

    def inspect(self, now: float) -> None:
        process = self.process
        cpu, waited, *_ = self._check_limits(now)
        busy = process.busy + (now - asked_at if (asked_at := process.asked_at) else 0)
        if self._loaded and (cpu - self._cpu) - (busy - self._busy) > OUT_OF_TURN_CPU:
            # Doubling soon keeps a spinner stopped for good, and forgives a runtime's burst of compiling.
            self._muzzle_seconds *= 2
            self._muzzle_ends = now + self._muzzle_seconds
            if not asked_at:
                process.pause()
        process.muzzled = now < self._muzzle_ends
        if self._loaded:
            process.charged += max(cpu - self._cpu, (busy - self._busy) - (waited - self._waited))
        self._cpu, self._busy, self._waited, self._loaded = cpu, busy, waited, process.turn > 0

    def _check_limits(self, now: float) -> host.Usage:
        usage = host.usage(self.process.pid)
        if usage.threads > BOT_THREADS:
            self._end(now, "crash", f"started more than {BOT_THREADS} threads", signal.SIGKILL)
        elif usage.memory > BOT_MEMORY:
            self._end(now, "crash", f"used more than {BOT_MEMORY >> 20} MB of memory", signal.SIGKILL)
        return usage

    def _end(self, now: float, fault: Fault, cause: str, first_signal: int) -> None:
        self.process.verdict = self.process.verdict or BrokenError(fault, cause)
        self._kill_at = now + LAST_WORDS
        os.kill(self.process.pid, first_signal)


class Watchdog:
    def __init__(self) -> None:
        self._watches: dict[Process, Watch] = {}
        self._lock = threading.Lock()
        self._on_duty = threading.Event()
        self._clock = 0.0
        self._next_inspection = self._calm_at = 0.0
        threading.Thread(target=self._run, daemon=True).start()

    def add(self, process: Process) -> None:
        with self._lock:
            self._watches[process] = Watch(process)

    def remove(self, process: Process) -> None:
        with self._lock:
            del self._watches[process]

    @contextlib.contextmanager
    def on_duty(self, clock: float) -> Iterator[None]:
        """Watch over a stint. Between stints every bot is paused, and this thread sleeps."""
        self._clock = clock
        self._on_duty.set()
        try:
            yield
        finally:
            self._on_duty.clear()
            with self._lock:
                for process in self._watches:
                    process.pause()

    def _run(self) -> None:
        try:
            while self._on_duty.wait():
                time.sleep(CALM_TICK if time.perf_counter() > self._calm_at and self._clock > LONGEST_TICK else TICK)
                with self._lock:
                    self._tick(time.perf_counter())
        except Exception:  # a table without a clock would hang, so take the dealer down
            traceback.print_exc()
            os._exit(1)

    def _tick(self, now: float) -> None:
        for process, watch in self._watches.items():
            if 0 < process.asked_at < now - TICK:
                for other in self._watches:
                    if other is not process and other.turn >= 0:  # one not yet greeted runs no code of its author's
                        other.pause()
                watch.time_turn(now, self._clock)
                self._calm_at = now + INSPECTION_INTERVAL
        if now > self._next_inspection:
            self._next_inspection = now + INSPECTION_INTERVAL
            for watch in self._watches.values():
                watch.inspect(now)
