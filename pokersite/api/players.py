from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import File, Form, Router, Status, UploadedFile

from accounts.errors import valid
from accounts.models import User
from accounts.viewers import Viewer
from jobs import paging
from pokersite.api import schemas
from pokersite.api.access import AnyUser, user, viewer
from submissions.forms import UploadForm
from submissions.models import Player, Version
from submissions.views import own_version
from tables import credits
from tables.models import Seat

router = Router(tags=["players"])
PLAYERS = Player.objects.select_related("owner", "current")


def _describe(players: list[Player], reader: Viewer) -> list[dict[str, Any]]:
    seats = {seat.player_id: seat for seat in Seat.objects.public().filter(player__in=players).defer("view")}
    return [
        {
            "id": f"player:{player.pk}",
            "controller": player.owner and f"user:{player.owner.username}",
            "name": str(player),
            "bankroll": seats[player.pk].bankroll if player.pk in seats else 0,
            "seated": f"table:{seats[player.pk].table_id}" if player.pk in seats else None,
            "updated": (player.current or player).created,
            "source": settings.SITE_URL + player.current.get_absolute_url()
            if player.current and reader.is_insider(player.owner_id)
            else None,
        }
        for player in players
    ]


def _verdict(version: Version) -> dict[str, Any]:
    return vars(version) | {"player": f"player:{version.player_id}"}


@router.get("players", response=schemas.Page[schemas.Player])
def list_players(request: HttpRequest, before: str | None = None) -> dict[str, Any]:
    """Newest first."""
    page = paging.newest_first(PLAYERS, before)
    return {"items": _describe(page.rows, viewer(request)), "next": page.older and str(page.older)}


@router.get("players/{int:player_id}", response=schemas.Player)
def get_player(request: HttpRequest, player_id: int) -> dict[str, Any]:
    """`source` is given to its team and to admins."""
    return _describe([get_object_or_404(PLAYERS, pk=player_id)], viewer(request))[0]


@router.post("versions", response={202: schemas.Version}, auth=AnyUser())
def upload(
    request: HttpRequest, file: File[UploadedFile], name: Form[str] = "", owner: Form[str] = ""
) -> Status[dict[str, Any]]:
    """Upload a file or a zip as a new Version of the Player `name`. A teammate gives the `owner`'s username."""
    owner_id = get_object_or_404(User, username__iexact=owner.replace("\0", "")).pk if owner else None
    form = UploadForm(user(request), {"name": name, "owner": owner_id}, {"file": file})
    return Status(202, _verdict(valid(form).submit()))


@router.get("players/{int:player_id}/versions/{int:number}", response=schemas.Version, auth=AnyUser())
def get_version(request: HttpRequest, player_id: int, number: int) -> dict[str, Any]:
    """Ask again until `status` is no longer `checking`."""
    return _verdict(own_version(viewer(request), player_id, number))


@router.post("refill", response=schemas.Done, auth=AnyUser())
def refill(request: HttpRequest) -> dict[str, str]:
    """Once a day, when your balance and chips in play come to less than a buy-in."""
    return {"detail": f"{credits.refill(user(request)):,} credits are added."}
