"""Whose fault a failure is. Each message is one line that a user can act on."""


class BadBotError(Exception):
    """The bot's files cannot be accepted, built or loaded."""

    def __init__(self, cause: str, details: str = "") -> None:
        super().__init__(cause)
        self.details = details


class HostError(Exception):
    """The machine failed, and no bot is to blame."""


class NoSandboxError(HostError):
    """Untrusted code was to run on a machine that cannot confine it."""
