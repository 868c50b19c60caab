"""A person against one bot, for no credits, until one of them has all the chips."""

from django.db import transaction

from accounts.errors import RefusedError
from accounts.models import User
from accounts.viewers import Viewer
from histories.models import Game
from submissions.models import Player
from tables import people, tasks
from tables.eligibility import unfit
from tables.models import Seat, Table

MAX_TABLES_A_USER = 3  # one in play, and those that are still closing


@transaction.atomic
def start(user: User, bot: Player) -> Table:
    """Any match that the user was in ends."""
    if bot.is_person or (bot.owner_id and bot.owner_id not in Viewer(user).works_for):
        raise RefusedError("You can play house bots, and your own.")
    if why := unfit(bot):
        raise RefusedError(f"{bot} cannot play. {why}")
    person = people.player_of(user)
    if Seat.objects.filter(player=person, practice=True).update(leaving=True) >= MAX_TABLES_A_USER:
        raise RefusedError("Your last matches are still closing. Try again in a moment.")
    title = "Practice match"
    table = Table(
        name=title, game=Game.objects.create(kind=Game.Kind.PRACTICE, title=title), seats=2, pace=None, lobby=False
    )
    table.save()
    for number, player in enumerate([person, bot], 1):
        table.taken.create(number=number, player=player, stack=table.buy_in, practice=True)
    transaction.on_commit(tasks.wake_tables, robust=True)
    return table
