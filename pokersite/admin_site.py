"""The admin's frame. Each app has its own pages."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

FIRST = ("tournaments", "tables", "submissions", "accounts", "histories")  # what organisers come for


class AdminSite(admin.AdminSite):
    site_header = site_title = "Pokersite admin"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: (*FIRST, app["app_label"]).index(app["app_label"]))
