"""House bots as Players. A Player sits at one table at most, so the house makes copies as it needs them."""

from django.db import transaction

from dealer import house, sources
from submissions import code, versions
from submissions.models import Player, Version


def set_up() -> None:
    """One of each kind, up to date, whether or not a table has needed it."""
    for kind in house.NAMES:
        if not Player.objects.filter(house_bot=kind).exists():
            new_copy(kind)
    for player in Player.objects.filter(owner=None).select_related("current"):
        up_to_date(player)


@transaction.atomic
def new_copy(kind: str) -> Player:
    copies = Player.objects.filter(house_bot=kind).count()
    return up_to_date(Player.objects.create(name=f"{kind}-{copies + 1}" if copies else kind, house_bot=kind))


@transaction.atomic
def up_to_date(player: Player) -> Player:
    """Give a house bot a new Version if this release of the site has changed its code."""
    source = house.source(player.house_bot)
    hashes = source.hashes()
    if not player.current or player.current.digest != sources.digest(source.entry, hashes):
        player.current = versions.new_version(player, source.entry, hashes, Version.Status.PASSED)
        code.store(player.current, hashes, code.compress(source.files, hashes))
        player.save(update_fields=["current"])
    return player
