"""What the admin pages of every app share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.errors import RefusedError
from jobs.paging import PAGE_SIZE

_M = TypeVar("_M", bound=Model)


class ActionsOnly(admin.ModelAdmin[_M]):
    """Rows that the site makes and keeps. Admins change them through actions."""

    list_per_page = PAGE_SIZE

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: _M | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: _M | None = None) -> bool:
        return obj is None and super().has_change_permission(request)


class ReadOnly(ActionsOnly[_M]):
    show_full_result_count = False

    def has_change_permission(self, request: HttpRequest, obj: _M | None = None) -> bool:
        return False


def for_each(site: admin.ModelAdmin[_M], request: HttpRequest, rows: Iterable[_M], act: Callable[[_M], str]) -> None:
    """Do `act`, which says what it did, to each row. That is logged and reported, and a refusal is reported."""
    for row in rows:
        try:
            done = act(row)
        except RefusedError as refusal:
            site.message_user(request, f"{row}: {refusal}", messages.ERROR)
        else:
            site.log_change(request, row, done)
            site.message_user(request, f"{row}: {done}", messages.SUCCESS)


def with_form(
    site: admin.ModelAdmin[_M],
    request: HttpRequest,
    rows: Iterable[_M],
    form_class: type[forms.BaseForm],
    act: Callable[..., str],
) -> HttpResponse | None:
    """Like `for_each`, after asking for the form's fields, which `act` gets as keywords."""
    form = form_class(request.POST if "confirmed" in request.POST else None)
    if form.is_valid():
        for_each(site, request, rows, lambda row: act(row, **form.cleaned_data))
        return None
    context: dict[str, Any] = {"form": form, "rows": rows, "title": form_class.__doc__, "opts": site.opts}
    return render(request, "admin/action_form.html", site.admin_site.each_context(request) | context)
