from typing import Any
from urllib.parse import urlencode

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from accounts.viewers import Viewer
from dealer import house
from histories import charts, statistics
from histories.forms import SelectionForm
from histories.hands import may_see_cards
from histories.models import Game
from histories.selection import Selection
from histories.statistics import Figures, Rate, Report
from holdem.positions import POSITIONS
from jobs import paging
from submissions.models import Player
from tables.eligibility import Facts, unfit
from tables.floor import Floor
from tables.lobby import why_not_seated
from tables.models import Seat

FILTERS = ("version", "since", "until", "stakes", "kind")
OPPONENTS_SHOWN = 30


def player_list(request: HttpRequest) -> HttpResponse:
    players = Player.objects.filter(retired=False).exclude(current=None).select_related("owner", "current")
    players = players.filter(Q(owner__isnull=False) | Q(name__in=house.NAMES))  # not the house bots' copies
    if query := request.GET.get("q", "").replace("\0", "").strip():
        players = players.filter(Q(name__icontains=query) | Q(owner__username__icontains=query))
    page = paging.newest_first(players, request.GET.get("before"))
    return render(request, "players/list.html", {"page": page, "rows": overview(page.rows), "query": query})


def overview(players: list[Player]) -> list[dict[str, Any]]:
    """Each Player with its cash results and its seat."""
    results = statistics.results_by("player", statistics.summaries(Selection()).filter(player__in=players))
    seats = Seat.objects.public().filter(player__in=players).select_related("table").defer("table__showing")
    seat_of = {seat.player_id: seat for seat in seats}
    return [{"player": player, "result": results.get(player.pk), "seat": seat_of.get(player.pk)} for player in players]


def _statistics(request: HttpRequest, **whose: str) -> dict[str, Any]:
    chosen = {name: value for name in FILTERS if (value := request.GET.get(name))} | whose
    form = SelectionForm(Viewer(request.user), {"kind": Game.Kind.CASH.value} | chosen)
    if not form.is_valid():
        return {"form": form}
    selection = form.selection
    report = Report(statistics.summaries(selection))
    tally = report.tally
    played = statistics.summaries(Selection(player=selection.player, user=selection.user, kind=selection.kind))
    context = {
        "form": form,
        "filters": form.data,
        "query": urlencode(form.data),
        "all_stakes": played.values_list("stakes", flat=True).annotate(Count("pk")).order_by("stakes"),
        "report": report,
        "figures": Figures.of(tally),
        "graph": charts.winnings(report),
        "positions": [(name, Rate.of(tally.by_position[name])) for name in POSITIONS if name in tally.by_position],
        "opponents": statistics.opponents(tally)[:OPPONENTS_SHOWN],
    }
    if selection.player:
        context["by_version"] = sorted(
            statistics.results_by("version__number", statistics.summaries(selection)).items()
        )
        if may_see_cards(form.viewer, selection.player):
            context["grid"] = charts.starting_hands(tally)
    return context


def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_related("owner", "current"), pk=player_id)
    viewer, (context,) = Viewer(request.user), overview([player])
    context["insider"] = viewer.is_insider(player.owner_id)
    context["playable"] = not (player.is_person or unfit(player)) and player.owner_id in {None, *viewer.works_for}
    if context["insider"] and player.owner and not player.is_person and not context["seat"]:
        context["why_not"] = why_not_seated(player, Floor(), Facts())
    return render(request, "players/player.html", context | _statistics(request, player=str(player.pk)))


def user_page(request: HttpRequest, username: str) -> HttpResponse:
    owner = get_object_or_404(User, username__iexact=username)
    context = {"owner": owner, "rows": overview(list(owner.players.select_related("owner", "current")))}
    return render(request, "players/user.html", context | _statistics(request, user=owner.username))
