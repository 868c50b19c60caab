class RefusedError(Exception):
    """The site will not do what was asked. The message tells the user why."""
