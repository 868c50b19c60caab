"""Confining a new process, between its fork and its exec. Linux only."""

import ctypes
import os
import resource
import signal
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import landlock
import pyseccomp
from landlock import FSAccess

from dealer import host
from dealer.sandbox import syscalls
from dealer.sandbox.policy import MEGABYTE, Policy, system_libraries

_READ_FILE = FSAccess.READ_FILE | FSAccess.EXECUTE
_CAPABILITY_VERSION_3 = 0x20080522
_libc = ctypes.CDLL(None, use_errno=True)


def problem() -> str:
    ctypes.set_errno(0)  # the landlock package takes a stale errno for a failure
    try:
        landlock.landlock_abi_version()
    except (landlock.LandlockError, ValueError):  # the latter when it cannot read the kernel's version
        return "the sandbox needs Landlock (Linux 5.13 or later, with landlock among its security modules)"
    return ""


def entrance(command: Sequence[str], policy: Policy, environment: Mapping[str, str]) -> Callable[[], None]:
    """A function for the forked child, which confines it and then becomes `command`. It never returns."""
    parent, libraries = os.getpid(), system_libraries()

    def enter() -> None:
        ctypes.set_errno(0)
        _restrict_files(policy._replace(readable=[*policy.readable, *libraries]))
        _limit_resources(policy)
        _drop_capabilities()
        host.die_with_parent(parent, signal.SIGKILL)
        password = int.from_bytes(os.urandom(8))
        syscalls.allow_list(password, compiler=policy.scratch is not None).load()
        _execute(command, environment, password)

    return enter


def _restrict_files(policy: Policy) -> None:
    rules = landlock.Ruleset()
    for path in map(Path, policy.readable):
        if path.exists():
            rules.allow(path, rules=_READ_FILE | FSAccess.READ_DIR if path.is_dir() else _READ_FILE)
    rules.allow(*policy.listable, rules=FSAccess.READ_DIR)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    if policy.scratch:
        files = FSAccess.all_file() | FSAccess.READ_DIR | FSAccess.MAKE_REG | FSAccess.REMOVE_FILE
        rules.allow(policy.scratch, rules=files & ~FSAccess.EXECUTE)
    rules.apply()  # also sets no_new_privs, so that exec cannot give root its capabilities back


def _limit_resources(policy: Policy) -> None:
    limits = {
        resource.RLIMIT_FSIZE: 256 * MEGABYTE if policy.scratch else 0,
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_CORE: 1,  # unlike 0, this also stops a dump that is piped to a crash reporter
        resource.RLIMIT_STACK: (64 if policy.scratch else 8) * MEGABYTE,
        resource.RLIMIT_DATA: policy.memory,
        resource.RLIMIT_AS: policy.address_space,  # RLIMIT_DATA misses shared and read-only mappings
    }
    if policy.cpu_seconds:
        limits[resource.RLIMIT_CPU] = policy.cpu_seconds
    for kind, limit in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        allowed = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
        resource.setrlimit(kind, (allowed, allowed))


def _drop_capabilities() -> None:
    header, nothing = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    if _libc.capset(header, nothing):
        raise OSError(ctypes.get_errno(), "capset failed")


def _execute(command: Sequence[str], environment: Mapping[str, str], password: int) -> None:
    number = pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, "execve")
    variables = _strings(f"{name}={value}" for name, value in environment.items())
    _libc.syscall(number, os.fsencode(command[0]), _strings(command), variables, ctypes.c_uint64(password))
    raise OSError(ctypes.get_errno(), "execve failed")


def _strings(texts: Iterable[str]) -> ctypes.Array[ctypes.c_char_p]:
    encoded = [*map(os.fsencode, texts), None]
    return (ctypes.c_char_p * len(encoded))(*encoded)
