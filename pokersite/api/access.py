"""Who is calling. Only a token counts, never a cookie, so no other site can act for a visitor."""

from typing import cast

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from accounts import throttle, tokens
from accounts.models import User
from accounts.viewers import Viewer


class AnyUser(HttpBearer):
    def __call__(self, request: HttpRequest) -> Viewer | None:
        found: Viewer | None = super().__call__(request)
        throttle.count_request("API requests", request, found.user if found else None)
        return found

    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        return Viewer(found) if (found := tokens.user_of(token)) else None


class Anyone(AnyUser):
    def __call__(self, request: HttpRequest) -> Viewer | None:
        return super().__call__(request) or (None if "Authorization" in request.headers else Viewer())


class Admin(AnyUser):
    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        if (found := super().authenticate(request, token)) and not found.is_admin:
            raise HttpError(403, "Only admins may do this.")
        return found


def viewer(request: HttpRequest) -> Viewer:
    return cast(Viewer, request.auth)  # type: ignore[attr-defined]


def user(request: HttpRequest) -> User:
    return cast(User, viewer(request).user)
