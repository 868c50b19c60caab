from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from accounts.errors import RefusedError
from accounts.viewers import UserRequest, Viewer
from histories import exports
from histories.selection import Selection
from histories.statistics import Rate
from holdem import standings
from jobs import paging
from submissions.downloads import download
from submissions.models import PERSON_NAME
from submissions.views import own_version
from tables import people
from tournaments import entrants, organising, purse, results, trials
from tournaments.forms import TestGameForm
from tournaments.models import Event, Match
from tournaments.round_robin import Cell, RoundRobin

SHADES = {1: "gain", 0: "quiet", -1: "loss"}


def event_list(request: HttpRequest) -> HttpResponse:
    page = paging.newest_first(Event.objects.annotate(entered=Count("entries")), request.GET.get("before"))
    return render(request, "tournaments/events.html", {"page": page})


def event_page(request: HttpRequest, event_id: int) -> HttpResponse:
    event, viewer = get_object_or_404(Event, pk=event_id), Viewer(request.user)
    context: dict[str, Any] = {"event": event, "pool": purse.pool(event)}
    if event.state in (Event.State.RUNNING, Event.State.PAUSED):
        context["progress"] = results.progress(event)
    if not event.started:
        context["entries"] = entries = entrants.readiness(event)
        context["unready"] = sum(bool(each.trouble) for each in entries)
        context["own_entry"] = next((e for e, *_ in entries if e.player.owner_id in viewer.works_for), None)
    elif event.hidden:
        playing = [entrants.Readiness(entry, entry.version, "") for entry in entrants.contenders(event)]
        context["entries"] = entrants.left_out(event) + playing
    else:
        context |= {"entries": entrants.left_out(event), "rows": results.rows(event)}
    if viewer.user and event.takes_registrations:
        context["own_players"] = viewer.user.players.filter(retired=False).exclude(name=PERSON_NAME)
    if viewer.user and event.started and event.format == Event.Format.FREEZEOUT:
        context["own_seat"] = event.seats().in_person(viewer.user).filter(leaving=False).first()
    return render(request, "tournaments/event.html", context)


def _revealed(event_id: int, **conditions: Any) -> Event:
    return get_object_or_404(Event.objects.exclude(started=None), pk=event_id, hidden=False, **conditions)


def cross_table(request: HttpRequest, event_id: int) -> HttpResponse:
    table = RoundRobin(event := _revealed(event_id, format=Event.Format.ROUND_ROBIN))
    order = [each.entrant for each in standings.total_bankroll(table.results)]
    rows = [
        (str(table.entries[entrant].player), _cells(cells))
        for entrant, cells in zip(order, table.cells(order), strict=True)
    ]
    return render(request, "tournaments/cross_table.html", {"event": event, "rows": rows})


def _cells(cells: Iterable[Cell]) -> str:
    """Numbers only, and built here because a template would take seconds over 40,000 cells."""
    return mark_safe(
        "".join(
            f'<td><a class="{SHADES[sign]}" href="/matches/{match:d}/">{rate:+,d}</a></td>' if match else "<td></td>"
            for match, rate, sign in cells
        )
    )


def results_csv(request: HttpRequest, event_id: int) -> HttpResponse:
    return download("".join(results.as_csv(_revealed(event_id))).encode(), "results.csv")


def event_hands(request: HttpRequest, event_id: int) -> HttpResponseBase:
    games = _revealed(event_id).games.order_by("pk")
    return exports.response(request, "phhs", [Selection(game=game) for game in games], Viewer(request.user))


@require_POST
@login_required
def register(request: UserRequest, event_id: int) -> HttpResponse:
    event, chosen = get_object_or_404(Event, pk=event_id), request.POST.get("player", "")[:18]
    if not event.takes_registrations:
        raise RefusedError("Registration is not open.")
    if chosen == "person":
        player = people.player_of(request.user)
    else:
        player = get_object_or_404(request.user.players, pk=chosen if chosen.isdecimal() else 0)
    entrants.enter(event, player)
    messages.success(request, f"{player} is entered.")
    return redirect(event)


@require_POST
@login_required
def withdraw(request: UserRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    for entry in event.entries.filter(player__owner=request.user, disqualified=""):
        entrants.withdraw(entry)
    return redirect(event)


@login_required
def final_table(request: UserRequest, event_id: int) -> HttpResponse:
    """The organiser shows it with every card, and its end reveals the results."""
    if not Viewer(request.user).is_admin:
        raise PermissionDenied
    event = get_object_or_404(Event.objects.exclude(final_table=None), pk=event_id, state=Event.State.FINISHED)
    if request.method == "POST":
        organising.reveal(event)
        return redirect(event)
    return render(request, "tournaments/final_table.html", {"event": event, "knockouts": results.knockouts(event)})


@login_required
def test_games(request: UserRequest) -> HttpResponse:
    form = TestGameForm(request.user, request.POST or None, {"players": request.GET.getlist("players")})
    if form.is_valid():
        try:
            return redirect(form.submit())
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    page = paging.newest_first(Match.objects.filter(requested_by=request.user), request.GET.get("before"), size=20)
    return render(request, "tournaments/test_games.html", {"form": form, "page": page})


@require_POST
@login_required
def compare(request: UserRequest, player_id: int, number: int) -> HttpResponse:
    version = own_version(Viewer(request.user), player_id, number)
    return redirect(trials.request_comparison(request.user, version))


def visible_match(viewer: Viewer, match_id: int) -> Match:
    """A comparison tells of its Player's cards, so it is for insiders."""
    match = get_object_or_404(Match.objects.select_related("event", "newer__player"), pk=match_id)
    if (match.event and match.event.hidden) or (match.newer and not viewer.is_insider(match.newer.player.owner_id)):
        raise Http404
    return match


def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = visible_match(viewer := Viewer(request.user), match_id)
    lineup, result = match.lineup(), match.result or {"seats": []}
    scored = [lineup[0], match.newer] if match.newer else lineup
    seats = [
        seat
        | {"version": version, "actual": Rate(**seat["actual"]), "adjusted": Rate(**seat["adjusted"])}
        | {"faultless": not any(seat["faults"].values())}
        | {"insider": viewer.is_insider(version.player.owner_id), "game": match.games[index if match.newer else 0]}
        for index, (version, seat) in enumerate(zip(scored, result["seats"], strict=False))
    ]
    context = {
        "match": match,
        "lineup": lineup,
        "seats": seats,
        "difference": match.newer and match.result and Rate(**result["difference"]),
    }
    return render(request, "tournaments/match.html", context)


@require_POST
@login_required
def cancel_match(request: UserRequest, match_id: int) -> HttpResponse:
    trials.cancel(get_object_or_404(Match, pk=match_id, requested_by=request.user))
    return redirect("test_games")
