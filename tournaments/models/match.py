from typing import Any

from django.db import models
from django.urls import reverse

from accounts.models import User
from jobs.leases import Leased
from submissions.models import Version
from tournaments.models.event import Event
from tournaments.models.play import Play


class Match(Play, Leased):
    """It is played in one go and stored whole, or not at all."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        CANCELLED = "cancelled"

    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="matches")
    requested_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    versions = models.JSONField(help_text="Their ids, by seat.")
    hands = models.PositiveIntegerField()
    duplicate = models.BooleanField(default=True)
    newer = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+", help_text="Compared to the first.")

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempt = models.PositiveIntegerField(default=0)
    progress = models.PositiveIntegerField(default=0)
    finished = models.DateTimeField(null=True)
    games = models.JSONField(default=list, help_text="Their ids. A comparison has two.")
    result = models.JSONField(null=True)
    # A round robin's match, for its first seat. Columns, so that thousands are read quickly.
    won = models.FloatField(default=0)
    variance = models.FloatField(default=0)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["status", "event"])]

    def __str__(self) -> str:
        return f"{'Comparison' if self.newer_id else 'Match' if self.event_id else 'Test game'} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def total_hands(self) -> int:
        return self.hands * (2 if self.newer_id else 1)

    def lineup(self) -> list[Version]:
        found: dict[Any, Version] = Version.objects.select_related("player__owner").in_bulk(self.versions)
        return [found[pk] for pk in self.versions]
