from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.errors import RefusedError
from accounts.viewers import UserRequest, Viewer
from dealer import starters
from dealer.errors import BadBotError
from submissions import code, listing, versions
from submissions.downloads import download, zipped
from submissions.forms import UploadForm
from submissions.git import repositories
from submissions.models import Player, Version


def own_player(viewer: Viewer, player_id: int) -> Player:
    """A Player whose private side this user may see. To anyone else that side does not exist."""
    player = get_object_or_404(Player.objects.select_related("owner", "current"), pk=player_id)
    if not viewer.is_insider(player.owner_id):
        raise Http404
    return player


def own_version(viewer: Viewer, player_id: int, number: int) -> Version:
    return get_object_or_404(own_player(viewer, player_id).versions, number=number)


@login_required
def upload(request: UserRequest) -> HttpResponse:
    form = UploadForm(request.user, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        try:
            return redirect(form.submit())
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "submissions/upload.html", {"form": form})


def starter(request: HttpRequest, key: str) -> HttpResponse:
    if key not in starters.STARTERS:
        raise Http404
    return download(zipped(starters.STARTERS[key].files().items()), f"starter-{key}.zip")


@require_POST
@login_required
def adopt_starter(request: UserRequest, key: str) -> HttpResponse:
    if key not in starters.STARTERS:
        raise Http404
    user = request.user
    # A starter never replaces a bot of the user's own.
    name = f"starter-{key}" if user.players.filter(name__iexact=user.username).exists() else user.username
    try:
        return redirect(versions.submit(user, name, starters.STARTERS[key].source(), user))
    except BadBotError as error:
        raise RefusedError(f"{error}.") from None


@login_required
def version_list(request: UserRequest, player_id: int) -> HttpResponse:
    player = own_player(Viewer(request.user), player_id)
    context = {"player": player, "insider": True, "versions": player.versions.order_by("-number").defer("details")}
    return render(request, "submissions/versions.html", context)


@login_required
def version_page(request: UserRequest, player_id: int, number: int) -> HttpResponse:
    version = own_version(Viewer(request.user), player_id, number)
    earlier = version.player.versions.filter(number__lt=number).exclude(status=Version.Status.DELETED)
    before, entries = earlier.order_by("number").last(), listing.entries(version)
    shown = entries.get(request.GET.get("file", version.entry))
    context = {"player": version.player, "insider": True, "version": version, "before": before, "entries": entries}
    if "diff" in request.GET:
        context["changes"] = listing.changes(before, version)
    elif shown:
        context |= {"shown": shown, "source": listing.source_html(shown)}
    return render(request, "submissions/version.html", context)


@login_required
def version_verdict(request: UserRequest, player_id: int, number: int) -> HttpResponse:
    return render(
        request, "submissions/verdict.html", {"version": own_version(Viewer(request.user), player_id, number)}
    )


@login_required
def download_version(request: UserRequest, player_id: int, number: int) -> HttpResponse:
    version = own_version(Viewer(request.user), player_id, number)
    if version.status == Version.Status.DELETED:
        raise Http404
    return download(zipped(code.files(version)), f"{version.player.name}-v{number}.zip")


@require_POST
@login_required
def roll_back(request: UserRequest, player_id: int, number: int) -> HttpResponse:
    versions.roll_back(own_version(Viewer(request.user), player_id, number))
    messages.success(request, f"Version {number} plays from now on.")
    return redirect("versions", player_id)


@require_POST
@login_required
def delete_version(request: UserRequest, player_id: int, number: int) -> HttpResponse:
    versions.delete(own_version(Viewer(request.user), player_id, number))
    messages.success(request, f"Version {number} is deleted. Its hands remain.")
    return redirect("versions", player_id)


@require_POST
@login_required
def set_retired(request: UserRequest, player_id: int, retired: bool) -> HttpResponse:
    player = get_object_or_404(request.user.players, pk=player_id)
    versions.set_retired(player, retired)
    messages.success(request, f"{player} is {'retired' if retired else 'back'}.")
    return redirect(player)


@require_POST
@login_required
def unbench(request: UserRequest, player_id: int) -> HttpResponse:
    versions.unbench(player := own_player(Viewer(request.user), player_id))
    messages.success(request, f"{player} is off the bench.")
    return redirect(player)


@require_POST
@login_required
def reset_repository(request: UserRequest) -> HttpResponse:
    repositories.reset(request.user)
    messages.success(request, "Your repository is empty again. Your Players and Versions are unchanged.")
    return redirect("dashboard")
