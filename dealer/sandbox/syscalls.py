"""The seccomp allow-list. Anything else fails with EPERM.

Landlock governs opening files, but not chmod, chown, utime, xattrs, locks or signals, so those are
left out or have their arguments checked. So is timer_create, by which a stopped bot could wake itself.
"""

import errno
import fcntl
import os
import termios

from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

_FREE = """
    read readv pread64 preadv write writev lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir
    brk mmap munmap mremap mprotect madvise
    futex set_robust_list set_tid_address arch_prctl membarrier sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack restart_syscall alarm setitimer getitimer
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep pause
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    getpid gettid getuid geteuid getgid getegid getrusage getrlimit getrandom uname sysinfo exit exit_group
"""
# A compiler runs its passes as programs. They inherit the confinement, and cannot leave its process group.
_COMPILER = "execve clone fork vfork wait4 open openat unlink unlinkat ftruncate umask"
_IOCTLS = (termios.TCGETS, termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX)
_FCNTLS = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
_CLONE_THREAD = 0x10000
_PR_SET_NAME = 15


def allow_list(password: int, compiler: bool) -> SyscallFilter:
    """The filter for the calling process."""
    rules = SyscallFilter(ERRNO(errno.EPERM))
    for name in _FREE.split():
        rules.add_rule(ALLOW, name)
    for request in _IOCTLS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    for operation in _FCNTLS:
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, operation))
    for operation in (fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW):
        rules.add_rule(ERRNO(0), "fcntl", Arg(1, EQ, operation))  # does nothing, so that SQLite can read a file
    for name in ("kill", "tgkill"):
        rules.add_rule(ALLOW, name, Arg(0, EQ, os.getpid()))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))
    rules.add_rule(ALLOW, "prctl", Arg(0, EQ, _PR_SET_NAME))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")  # its flags are hidden from us; glibc falls back to clone
    if compiler:
        for name in _COMPILER.split():
            rules.add_rule(ALLOW, name)
        return rules

    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # A thread that calls exec sheds the parent-death signal. So exec wants a password in a fourth
    # argument, which the kernel ignores and which is gone from memory once the bot runs.
    rules.add_rule(ALLOW, "execve", Arg(3, EQ, password))
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a file be truncated by opening it for reading.
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
    return rules
