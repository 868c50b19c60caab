from typing import cast

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import format_html

from accounts.admin_tools import ReadOnly
from histories.models import Block, Game

BLOCKS_LISTED = 10_000


@admin.register(Game)
class GameAdmin(ReadOnly[Game]):
    list_display = ["title", "kind", "hands", "browse"]
    list_filter = ["kind"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).filter(hidden=False)

    def browse(self, game: Game) -> str:
        return format_html('<a href="{}?game={}">Hands</a>', reverse("hands"), game.pk)


class Newest(Paginator[Block]):
    """Counting millions of blocks takes seconds. Older ones are reached through their Games."""

    @cached_property
    def count(self) -> int:
        return cast(QuerySet[Block], self.object_list).values("pk")[:BLOCKS_LISTED].count()


@admin.register(Block)
class BlockAdmin(ReadOnly[Block]):
    paginator = Newest
    fields = list_display = ("game", "first_hand", "last_hand", "stored")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Block]:
        return super().get_queryset(request).filter(game__hidden=False).defer("data").select_related("game")
