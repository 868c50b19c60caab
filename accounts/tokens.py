"""API tokens. Only their hashes are stored; being random and long, they need no salt."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from accounts.errors import RefusedError
from accounts.models import Token, User

MAX_TOKENS = 20


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create(user: User, name: str) -> str:
    if user.tokens.count() >= MAX_TOKENS:
        raise RefusedError(f"An account may have {MAX_TOKENS} tokens. Revoke one first.")
    secret = f"pks_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=name, sha256=_hash(secret))
    return secret


def user_of(secret: str) -> User | None:
    token = Token.objects.select_related("user").filter(sha256=_hash(secret), user__is_active=True).first()
    now = timezone.now()
    if token and (not token.last_used or now - token.last_used > timedelta(minutes=1)):
        Token.objects.filter(pk=token.pk).update(last_used=now)
    return token.user if token else None
