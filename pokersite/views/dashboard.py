from allauth.account.decorators import reauthentication_required
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Subquery
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render

from accounts import throttle
from accounts.errors import RefusedError
from accounts.viewers import UserRequest, Viewer
from dealer import sandbox
from dealer.house import NAMES as HOUSE_BOTS
from dealer.starters import STARTERS
from pokersite.views.players import overview
from submissions.forms import UploadForm
from submissions.git import repositories
from submissions.models import PERSON_NAME, Player, Repository, Version
from tables import credits, departure
from tables.eligibility import Facts
from tables.floor import Floor
from tables.lobby import why_not_seated
from tables.models import Seat


@login_required
def dashboard(request: UserRequest) -> HttpResponse:
    user, funds = request.user, credits.funds(request.user)
    newest = Version.objects.filter(player=OuterRef("pk")).order_by("-number")
    players = Player.objects.filter(owner__in=Viewer(user).works_for).exclude(name=PERSON_NAME)
    players = players.annotate(
        newest_number=Subquery(newest.values("number")[:1]), newest_status=Subquery(newest.values("status")[:1])
    )
    rows = overview(list(players.select_related("owner", "current").order_by("retired", "owner", "name")))
    if waiting := [row for row in rows if not row["seat"]]:
        floor, facts = Floor(), Facts()
        for row in waiting:
            row["why_not"] = why_not_seated(row["player"], floor, facts)
    context = {
        "rows": rows,
        "has_shipped": any(row["player"].current for row in rows),
        "has_played": any(row["result"] for row in rows),
        "funds": funds,
        "form": UploadForm(user),
        "starters": STARTERS.values(),
        "git_url": repositories.url(user),
        "team_urls": {owner: repositories.url(owner) for owner in user.teams.filter(is_active=True)},
        "repository": Repository.objects.filter(owner=user).first(),
        "own_seats": Seat.objects.in_person(user).filter(leaving=False),
        "house_bots": Player.objects.filter(owner=None, name__in=HOUSE_BOTS),
        "sandbox_problem": sandbox.problem(),
    }
    return render(request, "dashboard.html", context)


@login_required
def my_data(request: UserRequest) -> FileResponse:
    throttle.count("exports", request.user)
    return FileResponse(departure.archive(request.user), as_attachment=True, filename="my-data.zip")


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete_account(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/delete.html")
    if request.POST.get("username", "").strip().lower() != request.user.username.lower():
        raise RefusedError("Type your username to confirm.")
    departure.delete_account(request.user)
    auth.logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("front")
