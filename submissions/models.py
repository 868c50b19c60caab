from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse

from accounts.models import User
from accounts.names import plain_name
from dealer import languages
from jobs.leases import Leased

PERSON_NAME = "(in person)"  # no bot can have it


class Player(models.Model):
    owner = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="players")
    name = models.CharField(max_length=30, validators=[plain_name])
    house_bot = models.CharField(max_length=20, blank=True, help_text="Which house bot it is a copy of.")
    current = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")
    retired = models.BooleanField(default=False)
    benched = models.TextField(blank=True, help_text="Why a table benched it. Its owner can bring it back.")
    barred = models.TextField(blank=True, help_text="Why an admin benched it. Only an admin can bring it back.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("owner", Lower("name"), name="one_name_an_owner"),
            models.UniqueConstraint(fields=["name"], condition=Q(owner=None), name="one_name_in_the_house"),
        ]

    def __str__(self) -> str:
        """Unique across the site. It is the name that other bots are told."""
        if not self.owner:
            return f"house:{self.name}"
        if self.is_person:
            return f"{self.owner} {self.name}"
        return self.name if self.name == self.owner.username else f"{self.owner}/{self.name}"

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])

    @property
    def author(self) -> str | None:
        return (self.owner.display_name or self.owner.username) if self.owner else None

    @property
    def is_person(self) -> bool:
        return self.name == PERSON_NAME


class Version(Leased):
    class Status(models.TextChoices):
        HELD = "held", "Waiting for approval"
        CHECKING = "checking"
        PASSED = "passed"
        FAILED = "failed"
        DELETED = "deleted"

    player = models.ForeignKey(Player, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    entry = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, db_index=True)
    commit = models.CharField(max_length=64, blank=True)
    submitted_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    verdict = models.TextField(blank=True)
    details = models.TextField(blank=True, help_text="The compiler's errors, or warnings and tracebacks.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return f"{self.player} v{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("version", args=[self.player_id, self.number])

    @property
    def language(self) -> str:
        return language.name if (language := languages.of(self.entry)) else ""


class Blob(models.Model):
    """A file's content, stored once however many Versions have it."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    size = models.BigIntegerField()
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return self.sha256


class File(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="files")
    path = models.CharField(max_length=200)
    blob = models.ForeignKey(Blob, models.PROTECT)

    def __str__(self) -> str:
        return self.path


class Repository(models.Model):
    """What the rest of the site knows of a repository, which only the SSH process touches."""

    owner = models.OneToOneField(User, models.CASCADE)
    generation = models.PositiveIntegerField(default=1, help_text="A reset starts a new one, in a new folder.")
    size = models.BigIntegerField(default=0)
    head = models.CharField(max_length=64, blank=True, help_text="The last commit that was looked at for Versions.")
    trees = models.JSONField(default=dict, help_text="A hash of each Player's files when it last made a Version.")

    def __str__(self) -> str:
        return f"{self.owner}.git"


class HostKey(models.Model):
    """The SSH server's fingerprint, for the pages to show."""

    fingerprint = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.fingerprint
