from typing import TypeVar

from django.forms import BaseForm

_F = TypeVar("_F", bound=BaseForm)


class RefusedError(Exception):
    """The site will not do what was asked. The message tells the user why."""


class TooOftenError(RefusedError):
    """The same request will be accepted later."""


def valid(form: _F) -> _F:
    """Refuses a form with errors, for callers that have no page to show them on."""
    if not form.is_valid():
        raise RefusedError(" ".join(f"{name}: {' '.join(map(str, errors))}" for name, errors in form.errors.items()))
    return form
