"""Making a database ready for this release. Doing it again changes nothing."""

import secrets

from django.core.management import call_command
from django.db.models import Q

from accounts.models import User
from pokersite import boot
from submissions import house
from tables import schedule


def prepare(demo: bool) -> None:
    if not boot.is_migrated():
        call_command("migrate", verbosity=0)
    schedule.set_up(demo)
    house.set_up()
    if not User.objects.filter(Q(is_superuser=True) | Q(username__iexact="admin")).exists():
        User.objects.create_superuser("admin", password=(password := secrets.token_urlsafe(12)))
        print(f"The admin's username is admin, and the password, shown only this once, is {password}", flush=True)
