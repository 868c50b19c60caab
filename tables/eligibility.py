"""Who may sit where. The lobby, admins' commands and rebuys all ask here, and owners are shown the answers."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils import timezone

from accounts.models import Account, User
from dealer import sandbox
from submissions.models import Player
from tables import credits
from tables.models import Standing, Table


def unfit(player: Player) -> str:
    """Why the Player cannot play at any table; empty if it can."""
    if player.owner and not player.owner.is_active:
        return "Its owner's account is suspended."
    if player.barred:
        return f"An admin benched it: {player.barred}"
    if player.retired:
        return "It is retired."
    if player.is_person:
        return ""
    if not player.current_id:
        return "It has no Version that has passed its check."
    if player.benched:
        return f"It was benched: {player.benched}. A new Version or a click brings it back."
    if player.owner and sandbox.problem():
        return f"This site runs house bots only, because {sandbox.problem()}."
    return ""


class Facts:
    """What the rules need to know of some Players, read in a fixed number of queries."""

    def __init__(self, players: Iterable[Player] | None = None) -> None:
        """Of every Player, unless `players` are given."""
        ids = None if players is None else [player.pk for player in players]

        def only(path: str) -> dict[str, list[int]]:
            return {} if ids is None else {f"{path}__in": ids}

        self._today = timezone.localdate()
        self._standings = {standing.pk: standing for standing in Standing.objects.filter(**only("player"))}
        self._losses = credits.losses_today(**only("player"))
        self.balances: dict[int | None, int] = dict(
            Account.objects.filter(**only("user__players")).values_list("user", "balance")
        )
        self._admins = set(User.objects.filter(is_superuser=True).values_list("pk", flat=True))
        self._teammates = defaultdict(set)
        links = User.teammates.through.objects.filter(**only("from_user__players"))
        for owner, teammate in links.values_list("from_user", "to_user"):
            self._teammates[owner].add(teammate)

    def standing(self, player: Player) -> Standing:
        return self._standings.get(player.pk) or self._standings.setdefault(player.pk, Standing(player=player))

    def insiders(self, player: Player) -> frozenset[int]:
        """The non-admins who see this Player's cards. Two Players with one in common never share a table."""
        if not player.owner_id:
            return frozenset()
        return frozenset({player.owner_id, *self._teammates[player.owner_id]} - self._admins)

    def unwilling(self, player: Player) -> str:
        standing = self.standing(player)
        if standing.held_by:
            return f"It is in {standing.held_by}."
        if not standing.sits:
            return "It is set to sit out."
        if not standing.rebuys and standing.busted_on == self._today:
            return "It busted today, and is set not to rebuy."
        return ""

    def declines(self, player: Player, table: Table) -> str:
        """Why the owner's choices rule out this table."""
        standing = self.standing(player)
        if standing.limits and table.limit not in standing.limits:
            return f"It is not set to play {table.get_limit_display().lower()}."
        if standing.stakes and table.blinds not in standing.stakes:
            return f"It is not set to play at {table.blinds}."
        if self.allowance(player, table) < table.big_blind + table.ante:
            limit = f"{standing.stop_loss} × the buy-in"  # noqa: RUF001
            return f"It has reached its daily stop-loss of {limit}. It plays again tomorrow, or if Settings allow more."
        return ""

    def allowance(self, player: Player, table: Table) -> int:
        """What it may still lose today."""
        standing = self.standing(player)
        forgiven = standing.forgiven if standing.forgiven_on == self._today else 0
        return int(standing.stop_loss * table.buy_in - self._losses.get(player.pk, 0) + forgiven)

    def buy_in(self, player: Player, table: Table) -> int:
        """The table's buy-in, cut short where more could pass the stop-loss."""
        return int(min(table.buy_in, self.allowance(player, table)) if player.owner else table.buy_in)

    def cannot_buy_in(self, player: Player, table: Table) -> str:
        if why := unfit(player):
            return why
        if why := self.unwilling(player) or (self.declines(player, table) if player.owner else ""):
            return why
        if not player.owner:
            return ""
        if player.owner_id not in self.balances:
            self.balances[player.owner_id] = credits.account_of(player.owner).balance
        if (balance := self.balances[player.owner_id]) < table.buy_in:
            return f"Its owner has {balance:,} credits, and the buy-in is {table.buy_in:,}."
        return ""

    def wanted_tables(self, player: Player, tables: list[Table]) -> list[Table]:
        """Those of `tables` at the owner's limits and stakes, which by default are the lowest."""
        standing = self.standing(player)
        tables = [table for table in tables if not standing.limits or table.limit in standing.limits]
        if standing.stakes:
            return [table for table in tables if table.blinds in standing.stakes]
        lowest = min((table.big_blind for table in tables), default=0)
        return [table for table in tables if table.big_blind == lowest]

    def is_away(self, player: Player) -> bool:
        until = self.standing(player).away_until
        return bool(until and until > timezone.now())
