from functools import partial

from celery import shared_task
from django.db.models import QuerySet

from jobs import leases
from submissions.check import check
from submissions.models import Version


def unchecked() -> QuerySet[Version]:
    return Version.objects.filter(status=Version.Status.CHECKING)


@shared_task
def check_version(version_id: int) -> None:
    leases.work_on(unchecked(), version_id, partial(check, version_id))


def wake_checks() -> None:
    leases.wake(unchecked(), check_version.delay)
