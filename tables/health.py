"""What an admin needs to know of the machinery."""

from datetime import timedelta
from typing import Any, cast

from celery import current_app
from django.db.models import Count, F, Sum
from django.utils import timezone
from kombu.exceptions import ChannelError, OperationalError

from dealer import sandbox
from histories.models import Block, Fault
from jobs import disk, leases
from jobs.models import Worker
from jobs.workers import POOLS, SILENT_AFTER
from submissions.tasks import unchecked
from tables.tasks import occupied


def report() -> dict[str, Any]:
    now, growth = timezone.now(), disk.growth_a_day()
    recent = Block.objects.filter(stored__gt=now - timedelta(minutes=1))
    faults = Fault.objects.filter(happened__gt=now - timedelta(hours=1))
    return {
        "workers": Worker.objects.filter(seen__gt=now - SILENT_AFTER),
        "queues": {queue: _length(queue) for queue in POOLS},
        "waiting_tables": leases.unleased(occupied()).distinct(),
        "unchecked_versions": unchecked().count(),
        "hands_a_second": (recent.aggregate(hands=Sum(F("last_hand") - F("first_hand") + 1))["hands"] or 0) / 60,
        "faults": faults.values_list("kind").annotate(Count("pk")),
        "sandbox_problem": sandbox.problem(),
        "database_bytes": disk.database_bytes(),
        "free_bytes": disk.free_bytes(),
        "disk_is_low": disk.is_low(),
        "growth": growth,
        "days_left": disk.free_bytes() / growth if growth and growth > 0 else None,
    }


def _length(queue: str) -> int | str:
    try:
        with current_app.connection_for_read() as broker:
            broker.ensure_connection(max_retries=0)
            return int(cast(Any, broker.default_channel).queue_declare(queue, passive=True).message_count)
    except ChannelError:  # Redis drops an empty list
        return 0
    except OperationalError:
        return "the broker does not answer"
