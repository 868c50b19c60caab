class RefusedError(Exception):
    """The site will not do what was asked. The message tells the user why."""


class TooOftenError(RefusedError):
    """The same request will be accepted later."""
