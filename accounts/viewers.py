"""Whose private things someone may see."""

from functools import cached_property

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from accounts.models import User


class Viewer:
    def __init__(self, user: User | AnonymousUser | None = None) -> None:
        self.user = user if isinstance(user, User) and user.is_active else None
        self.is_admin = bool(self.user and self.user.is_superuser)

    @cached_property
    def works_for(self) -> set[int]:
        """The user's own id, and the ids of those whose teammate they are."""
        return {self.user.pk, *self.user.teams.values_list("pk", flat=True)} if self.user else set()

    def is_insider(self, owner_id: int | None) -> bool:
        """Whether they may see the code, logs and cards of this user's Players."""
        return self.is_admin or owner_id in self.works_for


class UserRequest(HttpRequest):
    """The type of a request behind `login_required`."""

    user: User
