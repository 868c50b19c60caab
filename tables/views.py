from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import ledger
from accounts.models import User
from accounts.viewers import UserRequest, Viewer
from histories.hands import may_see_cards
from jobs import paging
from submissions.models import Player
from tables import credits, people, practice
from tables.forms import StandingForm
from tables.models import Seat, Standing, Table


def own_player_ids(request: HttpRequest) -> list[int]:
    """For whose hands the browser should ask for more than the public sees."""
    viewer = Viewer(request.user)
    return [player.pk for player in Player.objects.filter(owner__in=viewer.works_for) if may_see_cards(viewer, player)]


def watch(request: HttpRequest) -> HttpResponse:
    players = Player.objects.filter(pk=wanted if (wanted := request.GET.get("player", "")[:18]).isdecimal() else 0)
    context = {
        "own_players": own_player_ids(request),
        "followed_player": players.first(),
        "followed_user": User.objects.filter(username__iexact=request.GET.get("user", "").replace("\0", "")).first(),
    }
    return render(request, "tables/watch.html", context)


def projector(request: HttpRequest) -> HttpResponse:
    """It shows nobody's own cards, whoever is logged in on the machine that drives it."""
    return render(request, "tables/projector.html", {"address": urlsplit(settings.SITE_URL).netloc})


def table_page(request: HttpRequest, table_id: int) -> HttpResponse:
    table = get_object_or_404(Table.objects.select_related("game"), pk=table_id, game__hidden=False)
    seated = isinstance(request.user, User) and people.seat_of(request.user, table_id)
    return render(
        request, "tables/table.html", {"table": table, "own_players": own_player_ids(request), "seated": seated}
    )


@login_required
def seat_page(request: UserRequest, table_id: int) -> HttpResponse:
    if seat := people.seat_of(request.user, table_id):
        opponent = seat.table.taken.filter(practice=True).exclude(pk=seat.pk).first()
        return render(request, "tables/seat.html", {"table": seat.table, "opponent": opponent})
    messages.info(request, "You have no seat at that table now.")
    return redirect("dashboard")


@require_POST
@login_required
def stand_up(request: UserRequest, table_id: int) -> HttpResponse:
    if seat := people.seat_of(request.user, table_id):
        Seat.objects.filter(pk=seat.pk).update(leaving=True)
    return redirect("dashboard")


@require_POST
@login_required
def start_practice(request: UserRequest, player_id: int) -> HttpResponse:
    return redirect("seat", practice.start(request.user, get_object_or_404(Player, pk=player_id)).pk)


@login_required
def lobby_settings(request: UserRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(request.user.players, pk=player_id)  # teammates may not spend
    standing = Standing.objects.filter(player=player).first() or Standing(player=player)
    form = StandingForm(request.POST if request.method == "POST" else None, instance=standing)
    if form.is_valid():
        Standing.objects.update_or_create(player=player, defaults=form.cleaned_data | {"busted_on": None})
        messages.success(request, f"The settings of {player} are saved.")
        return redirect("dashboard")
    return render(request, "tables/settings.html", {"player": player, "insider": True, "form": form})


@require_POST
@login_required
def refill(request: UserRequest) -> HttpResponse:
    messages.success(
        request, f"{credits.refill(request.user):,} credits are added. Your Players are back in the lobby."
    )
    return redirect("dashboard")


@login_required
def statement(request: UserRequest) -> HttpResponse:
    account = credits.account_of(request.user)
    page = paging.newest_first(ledger.history(account), request.GET.get("before"))
    players = request.user.players.in_bulk()
    lines = [(ledger.line(account, entry), players.get(entry.player_id)) for entry in page.rows]
    return render(request, "tables/statement.html", {"page": page, "lines": lines})
