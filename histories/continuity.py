"""Every Game's hands are there, once each, from the first that is kept."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Max, Sum
from django.utils import timezone

from histories.models import Block, Fault, Game, Printout, Start, Summary
from jobs.database import one_of_many

DROPPED_AT_ONCE = 2000  # blocks, so that no table waits long for the database


def discrepancies() -> Iterator[str]:
    for game in Game.objects.all():
        expected = game.first_kept
        spans = Block.objects.filter(game=game).order_by("first_hand").values_list("first_hand", "last_hand")
        for first, last in spans.iterator():
            if first != expected:
                yield f"{game}: {_describe(expected, first)}"
            expected = last + 1
        if expected != game.hands + 1:
            yield f"{game}: {_describe(expected, game.hands + 1)}"
    by_game = Summary.objects.exclude(game=None).values_list("game__title", "game")
    for title, _, net in by_game.annotate(sum=Sum("net")).exclude(sum=0):
        yield f"{title}: wins and losses differ by {net:,} chips"
    counted = dict(Summary.objects.exclude(span=Summary.Span.FRESH).values_list("span").annotate(Sum("hands")))
    for span in (Summary.Span.DAY, Summary.Span.MONTH):
        if (found := counted.get(span, 0)) != (rolled := counted.get(Summary.Span.ROLLED, 0)):
            yield f"The statistics by {span} count {found:,} hands, and should count {rolled:,}"


def _describe(expected: int, found: int) -> str:
    if found > expected:
        return f"hands {expected:,} to {found - 1:,} are missing"
    return f"hands {found:,} to {expected - 1:,} are repeated or uncounted"


def drop_old_hands() -> None:
    """Apply the retention setting. Statistics stay."""
    if not settings.KEEP_HANDS_DAYS:
        return
    cutoff = timezone.now() - timedelta(days=settings.KEEP_HANDS_DAYS)
    old = Block.objects.filter(stored__lt=cutoff, game__kind=Game.Kind.CASH).order_by("stored")
    while batch := list(old.values_list("pk", flat=True)[:DROPPED_AT_ONCE]):
        for game, last in Block.objects.filter(pk__in=batch).values_list("game").annotate(Max("last_hand")):
            with one_of_many():
                Game.objects.filter(pk=game).update(first_kept=last + 1)
                Block.objects.filter(game=game, first_hand__lte=last).delete()
                earlier = Start.objects.filter(game=game, hand__lte=last)
                # Each Player's last may be of a process that went on into the hands that are kept.
                earlier.exclude(pk__in=earlier.values("player").annotate(newest=Max("pk")).values("newest")).delete()
                Fault.objects.filter(sitting__game=game, hand__lte=last).delete()
                Printout.objects.filter(sitting__game=game, last_hand__lte=last).delete()
