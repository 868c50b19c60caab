from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from accounts.errors import valid
from holdem.stakes import Limit
from pokersite.api.access import AnyUser, user, viewer
from pokersite.api.schemas import Id
from submissions.views import own_version
from tournaments import trials
from tournaments.forms import TestGameForm
from tournaments.models import Match as MatchRow
from tournaments.views import visible_match

router = Router(tags=["test games"])


class TestGame(Schema):
    players: list[Id] = Field(max_length=10)
    hands: int = 2000
    duplicate: bool = True
    limit: Limit = "nolimit"
    blinds: str = Field("50/100", description="With an ante: `50/100/10`.")
    stack: int = 20_000
    clock: int = 1000


class Comparison(Schema):
    player: Id
    old: Id = Field(description="A Version's number.")
    new: Id
    hands: int = Field(trials.COMPARISON_HANDS, ge=2, le=trials.MAX_HANDS, description="For each Version.")


class Match(Schema):
    id: int
    status: str = Field(description="`waiting`, which includes being played, `done` or `cancelled`.")
    players: list[str]
    hands: int
    progress: int
    games: list[int] = Field(description="Its hands are found under these numbers.")
    result: dict[str, Any] | None = Field(
        description="`seats`, in the order of `players`; for a comparison, old and new."
    )


def _describe(match: MatchRow) -> dict[str, Any]:
    return vars(match) | {"hands": match.total_hands, "players": [f"player:{v.player_id}" for v in match.lineup()]}


@router.post("test-games", response={202: Match}, auth=AnyUser())
def request_game(request: HttpRequest, game: TestGame) -> Status[dict[str, Any]]:
    """For no credits. Follow it at `matches/ID`."""
    return Status(202, _describe(valid(TestGameForm(user(request), game.dict())).submit()))


@router.post("comparisons", response={202: Match}, auth=AnyUser())
def request_comparison(request: HttpRequest, asked: Comparison) -> Status[dict[str, Any]]:
    """Is the new Version better?"""
    new, old = (own_version(viewer(request), asked.player, number) for number in (asked.new, asked.old))
    return Status(202, _describe(trials.request_comparison(user(request), new, old, asked.hands)))


@router.get("matches/{int:match_id}", response=Match)
def get_match(request: HttpRequest, match_id: int) -> dict[str, Any]:
    """A test game, a comparison, or a match of a round robin."""
    return _describe(visible_match(viewer(request), match_id))
