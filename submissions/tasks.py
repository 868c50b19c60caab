from functools import partial

from celery import shared_task
from django.db.models import Min, QuerySet

from jobs import leases
from submissions.check import check
from submissions.models import Version


def unchecked() -> QuerySet[Version]:
    return Version.objects.filter(status=Version.Status.CHECKING)


@shared_task
def check_version(version_id: int) -> None:
    leases.work_on(unchecked(), version_id, partial(check, version_id))
    wake_checks()


def wake_checks() -> None:
    """Each user's Versions are checked one at a time, so that nobody's slow builds hold up the others."""
    earliest = unchecked().values("player__owner").annotate(first=Min("pk")).values("first")
    leases.wake(unchecked().filter(pk__in=earliest), check_version.delay)
