"""How much room the site takes, and how much is left."""

import logging
import shutil
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from jobs.models import DiskSample

SIZE_QUERIES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
    "postgresql": "SELECT pg_database_size(current_database())",
}

log = logging.getLogger(__name__)
_was_low = False


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def is_low() -> bool:
    global _was_low
    low = bool(free_bytes() < settings.MIN_FREE_MEGABYTES * 2**20)
    if low != _was_low:
        _was_low = low
        news = "is short of room, so play pauses" if low else "has room again, so play resumes"
        log.warning("The disk of %s %s", settings.DATA_DIR, news)
    return low


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute(SIZE_QUERIES[connection.vendor])
        return int(cursor.fetchone()[0])


def sample() -> None:
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    DiskSample.objects.get_or_create(hour=hour, defaults={"database_bytes": database_bytes, "free_bytes": free_bytes})
    DiskSample.objects.filter(hour__lt=hour - timedelta(days=7)).delete()


def growth_a_day() -> float | None:
    """Bytes, over the last week. None until there is an hour to go by."""
    first = DiskSample.objects.order_by("hour").first()
    if not first or (days := (timezone.now() - first.hour) / timedelta(days=1)) < 1 / 24:
        return None
    return (database_bytes() - first.database_bytes) / days
