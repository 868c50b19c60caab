"""Adding past summaries into days and months, so that a statistic reads few rows however much was played."""

from collections import defaultdict
from datetime import date, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from histories.models import Summary
from jobs.database import one_of_many
from submissions.models import Player

Span = Summary.Span

CURVE_SEGMENTS = {Span.DAY: 100, Span.MONTH: 400}
LAST_COMMIT = timedelta(minutes=10)  # a stint that ends before midnight may be committed after it


def covering(since: date | None, until: date | None) -> QuerySet[Summary]:
    """The fewest summaries that count each hand once, among those whose `day` is in this range."""
    first = _month_after(since - timedelta(days=1)) if since else date.min
    end = (until + timedelta(days=1)).replace(day=1) if until else date.max
    days = Q(span=Span.DAY, day__lt=first) | Q(span=Span.DAY, day__gte=end)
    months = Q(span=Span.MONTH, day__gte=first, day__lt=end)
    rows = Summary.objects.filter(span__in=[Span.FRESH, Span.DAY, Span.MONTH])  # by which an index skips the rest
    return rows.filter(Q(span=Span.FRESH, game__hidden=False) | days | months)


def _month_after(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)


def roll_up() -> None:
    """A hidden Game waits until it is shown."""
    today = timezone.localdate(timezone.now() - LAST_COMMIT)
    due = Summary.objects.filter(span=Span.FRESH, day__lt=today, game__hidden=False)
    for day, player_id in due.values_list("day", "player").order_by("day", "player").distinct():
        with one_of_many():
            Player.objects.select_for_update(no_key=True).get(pk=player_id)  # against another worker's roll-up
            _add_up(list(due.filter(day=day, player=player_id).order_by("pk")))


def _add_up(rows: list[Summary]) -> None:
    """They are one Player's, of one day."""
    alike = defaultdict(list)
    for row in rows:
        alike[row.player_id, row.day, row.version_id, row.kind, row.stakes].append(row.unpack())
    for (player_id, day, version_id, kind, stakes), parts in alike.items():
        for span, start in ((Span.DAY, day), (Span.MONTH, day.replace(day=1))):
            total, _ = Summary.objects.get_or_create(
                span=span, day=start, player_id=player_id, version_id=version_id, kind=kind, stakes=stakes
            )
            tally = total.unpack()
            for part in parts:
                tally.add(part, CURVE_SEGMENTS[span])
            total.store(tally)
    Summary.objects.filter(pk__in=[row.pk for row in rows]).update(span=Span.ROLLED)
