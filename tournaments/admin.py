from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts.admin_tools import ActionsOnly, for_each, with_form
from accounts.errors import RefusedError
from accounts.models import User
from accounts.passwords import reset_link
from histories.exports.spreadsheet import line
from submissions.downloads import download
from submissions.models import Player
from tables import people
from tournaments import entrants, organising, roster, sheet
from tournaments.forms import RosterForm
from tournaments.models import Entry, Event


class EnterForm(forms.Form):
    """Enter in an event"""

    event = forms.ModelChoiceField(Event.objects.filter(state=Event.State.ANNOUNCED))


class DisqualifyForm(forms.Form):
    """Disqualify"""

    why = forms.CharField(max_length=200, help_text="The event's page shows this.")


def _command(command: Callable[[Event], str], description: str, final: bool = False) -> Callable[..., Any]:
    """One that cannot be undone asks first, since it sits next to Pause in a menu."""

    class Confirmation(forms.Form):
        __doc__ = f"{description}? This cannot be undone."

    def action(site: "EventAdmin", request: HttpRequest, rows: QuerySet[Event]) -> HttpResponse | None:
        if final:
            return with_form(site, request, rows, Confirmation, command)
        for_each(site, request, rows, command)
        return None

    return admin.action(action, description=description + "…" * final, permissions=["change"])


@admin.register(Event)
class EventAdmin(admin.ModelAdmin[Event]):
    list_display = ["name", "format", "state", "entrants", "results", "links"]
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "name",
                    "about",
                    "format",
                    "registration_opens",
                    "registration_closes",
                    "deadline",
                    "no_spoilers",
                ]
            },
        ),
        ("Rules", {"fields": ["limit", "blinds", "stack", "clock"]}),
        ("Round robin", {"fields": ["leg_hands", "time_bank"]}),
        (
            "Freezeout",
            {
                "fields": ["level_hands", "pace"],
                "description": "List its levels under Blinds: 50/100, 75/150, 100/200/25.",
            },
        ),
        ("Credits", {"fields": ["buy_in", "added_prize", "prize_shares"]}),
    ]
    actions = ["start", "pause", "resume", "raise_blinds", "cancel", "reveal", "open_cards"]

    start = _command(organising.start, "Start")
    pause = _command(organising.pause, "Pause")
    resume = _command(organising.resume, "Resume")
    raise_blinds = _command(organising.raise_blinds, "Raise the blinds now")
    cancel = _command(organising.cancel, "Cancel, and refund the buy-ins", final=True)
    reveal = _command(organising.reveal, "Reveal the results", final=True)
    open_cards = _command(organising.open_cards, "Open all cards, and publish the key", final=True)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).annotate(entered=Count("entries"))

    def get_readonly_fields(self, request: HttpRequest, obj: Event | None = None) -> list[str]:
        """What entrants have relied on is fixed."""
        if obj and obj.state != Event.State.ANNOUNCED:
            return [
                field.name for field in Event._meta.fields if field.editable and field.name not in ("about", "pace")
            ]
        return ["format", "buy_in"] if obj and obj.entries.exists() else []

    def has_delete_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Event, form: forms.ModelForm[Event], change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)  # the rest of the row is its task's
        if change and "deadline" in form.changed_data:
            Event.objects.filter(pk=obj.pk).update(frozen=False)
            obj.entries.update(version=None)

    def entrants(self, event: Event) -> str:
        url = reverse("admin:tournaments_entry_changelist")
        return format_html('<a href="{}?event={}">{}</a>', url, event.pk, event.entered)  # type: ignore[attr-defined]

    def results(self, event: Event) -> str:
        if event.hidden or (event.no_spoilers and event.state == Event.State.ANNOUNCED):
            return "Hidden until you reveal them"
        return "Public, with all cards" if event.cards_open else "Public"

    def links(self, event: Event) -> str:
        urls = (reverse(f"admin:{name}", args=[event.pk]) for name in ("roster", "password_links"))
        html = (
            '<a href="{}">Readiness and results</a> · <a href="{}">Load a roster</a> · <a href="{}">Password links</a>'
        )
        return format_html(html, event.get_absolute_url(), *urls)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("<int:event_id>/roster/", self.admin_site.admin_view(self.roster), name="roster"),
            path("<int:event_id>/links.csv", self.admin_site.admin_view(self.password_links), name="password_links"),
            *super().get_urls(),
        ]

    def _event_for_admin(self, request: HttpRequest, event_id: int) -> Event:
        if not request.user.is_superuser:  # these make accounts, and open them
            raise PermissionDenied
        return get_object_or_404(Event, pk=event_id)

    def roster(self, request: HttpRequest, event_id: int) -> HttpResponse:
        event, confirmed = self._event_for_admin(request, event_id), request.POST.get("text")
        form = RosterForm(*((request.POST, request.FILES) if request.method == "POST" and not confirmed else ()))
        context: dict[str, Any] = {"title": f"Load a roster for {event}", "form": form}
        if confirmed or form.is_valid():
            text = confirmed or form.cleaned_data["file"]
            try:
                outcomes = roster.load(event, sheet.parse(text), for_real=bool(confirmed))
            except RefusedError as refusal:
                context["problem"] = refusal
            else:
                context |= {"text": text, "outcomes": outcomes, "failures": sum(each.failed for each in outcomes)}
                if confirmed and not context["failures"]:
                    self.log_change(request, event, done := f"Entered {len(outcomes)} Players from a roster.")
                    self.message_user(request, f"{done} Password links has a link for each new user.")
                    return redirect("admin:tournaments_event_changelist")
        return render(request, "admin/roster.html", self.admin_site.each_context(request) | context)

    def password_links(self, request: HttpRequest, event_id: int) -> HttpResponse:
        event = self._event_for_admin(request, event_id)
        users = User.objects.filter(players__in=event.entries.values("player"), last_login=None, is_active=True)
        rows = [(user.username, user.email, reset_link(user)) for user in users if not user.has_usable_password()]
        return download("".join(map(line, [("username", "email", "link"), *rows])).encode(), "password-links.csv")


@admin.register(Entry)
class EntryAdmin(ActionsOnly[Entry]):
    list_display = ["player", "event", "version", "disqualified"]
    list_filter = ["event"]
    list_select_related = ["player__owner", "event", "version__player__owner"]
    actions = ["disqualify", "withdraw"]

    @admin.action(description="Disqualify and recompute…", permissions=["change"])
    def disqualify(self, request: HttpRequest, rows: QuerySet[Entry]) -> HttpResponse | None:
        return with_form(self, request, rows, DisqualifyForm, organising.disqualify)

    @admin.action(description="Withdraw, with a refund", permissions=["change"])
    def withdraw(self, request: HttpRequest, rows: QuerySet[Entry]) -> None:
        def act(entry: Entry) -> str:
            entrants.withdraw(entry)
            return "withdrawn."

        for_each(self, request, rows, act)


@admin.action(description="Enter in an event…", permissions=["change"])
def enter_in_event(site: admin.ModelAdmin[Any], request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
    def act(row: Player | User, event: Event) -> str:
        entrants.enter(event, people.player_of(row) if isinstance(row, User) else row)
        return f"entered in {event}{' in person' if isinstance(row, User) else ''}."

    return with_form(site, request, rows, EnterForm, act)


for model in (Player, User):
    registered = admin.site.get_model_admin(model)
    registered.actions = [*(registered.actions or ()), enter_in_event]
