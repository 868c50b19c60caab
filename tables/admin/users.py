from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts import ledger
from accounts.admin_tools import for_each, with_form
from accounts.errors import RefusedError
from accounts.models import User
from accounts.passwords import reset_link
from jobs.paging import PAGE_SIZE
from tables import controls, credits, people
from tables.admin.players import AssignForm
from tables.models import Table

MAX_ADJUSTMENT = 10**12


class AdjustForm(forms.Form):
    """Adjust credits"""

    change = forms.IntegerField(min_value=-MAX_ADJUSTMENT, max_value=MAX_ADJUSTMENT, help_text="Negative takes away.")
    why = forms.CharField(max_length=200, help_text="It appears on the user's statement.")


@admin.register(User)
class UserAdmin(BaseUserAdmin[User]):
    list_display = ["username", "email", "balance", "is_active", "is_superuser", "date_joined"]
    list_per_page = PAGE_SIZE
    list_select_related = ["account"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "display_name", "about"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
    actions = ["suspend", "reinstate", "adjust_credits", "reset_link", "seat_in_person"]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Whoever can change users can become an admin, and see every card."""
        return bool(request.user.is_superuser) and not (obj and obj.deleted)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # the ledger refers to them

    def balance(self, user: User) -> int | None:
        return user.account.balance if hasattr(user, "account") else None

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, rows: QuerySet[User]) -> None:
        def act(user: User) -> str:
            if user == request.user:
                raise RefusedError("You cannot suspend yourself.")
            User.objects.filter(pk=user.pk).update(is_active=False)
            return "suspended. Their Players are cashed out, and their logins and keys are refused."

        for_each(self, request, rows, act)

    @admin.action(description="Lift a suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, rows: QuerySet[User]) -> None:
        def act(user: User) -> str:
            if not User.objects.filter(pk=user.pk, deleted=False).update(is_active=True):
                raise RefusedError("The account was deleted.")
            return "no longer suspended."

        for_each(self, request, rows, act)

    @admin.action(description="Adjust credits…", permissions=["change"])
    def adjust_credits(self, request: HttpRequest, rows: QuerySet[User]) -> HttpResponse | None:
        def act(user: User, change: int, why: str) -> str:
            ledger.adjust(credits.account_of(user), change, why)
            return f"credits adjusted by {change:+,}: {why}"

        return with_form(self, request, rows, AdjustForm, act)

    @admin.action(description="Issue a password-reset link", permissions=["change"])
    def reset_link(self, request: HttpRequest, rows: QuerySet[User]) -> None:
        for user in rows.filter(is_active=True):
            self.log_change(request, user, "Issued a password-reset link.")  # the link itself is a secret
            self.message_user(request, f"{user} can set a password, once and within three days, at {reset_link(user)}")

    @admin.action(description="Seat in person at a table…", permissions=["change"])
    def seat_in_person(self, request: HttpRequest, rows: QuerySet[User]) -> HttpResponse | None:
        def act(user: User, table: Table, seat: int | None) -> str:
            controls.assign(cast(User, request.user), people.player_of(user), table, seat)
            return f"seated at {table} between hands. Their dashboard leads them there."

        return with_form(self, request, rows, AssignForm, act)
