"""Who may sign up, and what becomes of mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_OPEN)

    def clean_email(self, email: str) -> str:
        domains = settings.SIGNUP_DOMAINS
        if domains and email.rpartition("@")[2].lower() not in domains:
            raise ValidationError(f"This site is for addresses at {' or '.join(domains)}.")
        return email

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        super().send_mail(template_prefix, email, context)
        if not settings.HAS_MAIL_SERVER and self.request:
            messages.warning(
                self.request, "This site has no mail server, so that went to its log. Ask an admin for the link."
            )
