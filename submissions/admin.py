from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join

from accounts.admin_tools import ActionsOnly, for_each, with_form
from submissions import listing, versions
from submissions.models import Version

MAX_FILES_SHOWN = 20


class RejectForm(forms.Form):
    """Reject Versions"""

    why = forms.CharField(max_length=200, help_text="Their authors see this.")


@admin.register(Version)
class VersionAdmin(ActionsOnly[Version]):
    list_display = ["__str__", "status", "language", "created", "submitted_by"]
    list_filter = ["status"]
    list_select_related = ["player__owner", "submitted_by"]
    search_fields = ["player__name", "player__owner__username"]
    actions = ["approve", "reject"]

    def get_fields(self, request: HttpRequest, obj: Version | None = None) -> tuple[str, ...]:
        private = ("verdict", "source") if request.user.is_superuser else ()  # other staff are not insiders
        return "player", "number", "status", "commit", "submitted_by", *private

    def source(self, version: Version) -> str:
        entries = list(listing.entries(version).values())
        shown = [(entry.path, entry.text() or f"({entry.size:,} bytes)") for entry in entries[:MAX_FILES_SHOWN]]
        files = format_html_join("", "<h3>{}</h3><pre>{}</pre>", shown)
        return format_html(
            '<a href="{}">All {} files, and the changes</a>{}', version.get_absolute_url(), len(entries), files
        )

    @admin.action(description="Approve: build and check them", permissions=["change"])
    def approve(self, request: HttpRequest, rows: QuerySet[Version]) -> None:
        def act(version: Version) -> str:
            versions.approve(version)
            return "approved."

        for_each(self, request, rows, act)

    @admin.action(description="Reject…", permissions=["change"])
    def reject(self, request: HttpRequest, rows: QuerySet[Version]) -> HttpResponse | None:
        def act(version: Version, why: str) -> str:
            versions.reject(version, why)
            return f"rejected: {why}"

        return with_form(self, request, rows, RejectForm, act)
