from django.db import models
from django.urls import reverse
from msgspec import msgpack

from accounts.models import User
from dealer.orders import FAULTS
from holdem.tally import Tally
from submissions.models import Player, Version


class Game(models.Model):
    """A recorded series of hands, numbered from 1."""

    class Kind(models.TextChoices):
        CASH = "cash"
        PRACTICE = "practice"
        TEST = "test", "Test games"
        TOURNAMENT = "tournament", "Tournaments"

    kind = models.CharField(max_length=12, choices=Kind)
    title = models.CharField(max_length=100)
    hidden = models.BooleanField(default=False, help_text="Nothing of it is shown yet, so as not to spoil an event.")
    duplicate = models.BooleanField(default=False, help_text="Each side has held all the cards, and sees them all.")
    cards_open = models.BooleanField(default=False, help_text="Everyone sees every card.")
    page = models.CharField(max_length=100, blank=True, help_text="The path of its match or event. A table has none.")
    hands = models.BigIntegerField(default=0)
    first_kept = models.BigIntegerField(default=1, help_text="Earlier hands were dropped by the retention setting.")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.page or reverse("table", args=[self.pk])


class Sitting(models.Model):
    """An unbroken run of hands by one Version in one seat on one day. Hands are found by Player through these."""

    game = models.ForeignKey(Game, models.PROTECT)
    player = models.ForeignKey(Player, models.PROTECT, db_index=False)
    version = models.ForeignKey(Version, models.PROTECT, null=True, blank=True)  # a person has none
    owner = models.ForeignKey(User, models.PROTECT, null=True, blank=True, db_index=False)  # the Player's, to index
    day = models.DateField()
    seat = models.PositiveSmallIntegerField()
    alias = models.CharField(max_length=20, blank=True, help_text="What bots were told in place of its name.")
    first_hand = models.BigIntegerField()
    last_hand = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "id"]), models.Index(fields=["owner", "id"])]

    def __str__(self) -> str:
        return f"{self.player} in {self.game}"


class Block(models.Model):
    """A stint's hands, as `holdem.blocks` packs them. `data` has every card: never show it as it is."""

    game = models.ForeignKey(Game, models.PROTECT, db_index=False)
    first_hand = models.BigIntegerField()
    last_hand = models.BigIntegerField()
    stored = models.DateTimeField(auto_now_add=True, db_index=True)
    sittings = models.JSONField(help_text="Their ids, in the order of the hands' players.")
    data = models.BinaryField()
    deal_label = models.CharField(max_length=60, blank=True, help_text="By which an event's key gives these deals.")
    deal_offset = models.BigIntegerField(default=0, help_text="A deal's number less its hand's.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "first_hand"], name="one_block_a_hand")]

    def __str__(self) -> str:
        return f"{self.game}, hands {self.first_hand} to {self.last_hand}"


class Summary(models.Model):
    """One Version's statistics at one stakes. The columns from `hands` on repeat parts of `tally` for SQL."""

    class Span(models.TextChoices):
        FRESH = "fresh", "One day of one Game"
        ROLLED = "rolled", "The same, once it is counted in its day and its month"
        DAY = "day", "A day of all Games"
        MONTH = "month", "A month of all Games"

    span = models.CharField(max_length=6, choices=Span, default=Span.FRESH)
    game = models.ForeignKey(Game, models.PROTECT, null=True, blank=True)
    kind = models.CharField(max_length=12, choices=Game.Kind)
    player = models.ForeignKey(Player, models.PROTECT, db_index=False)
    version = models.ForeignKey(Version, models.PROTECT, null=True, blank=True)
    day = models.DateField(help_text="The first, of a month.")
    stakes = models.CharField(max_length=80)
    hands = models.BigIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    total = models.FloatField(default=0)
    squares = models.FloatField(default=0)
    adjusted_total = models.FloatField(default=0)
    adjusted_squares = models.FloatField(default=0)
    tally = models.BinaryField(default=msgpack.encode({}))

    class Meta:
        indexes = [models.Index(fields=["span", "day"]), models.Index(fields=["player", "span", "day"])]
        verbose_name_plural = "summaries"

    def __str__(self) -> str:
        return f"{self.player} on {self.day}"

    def unpack(self) -> Tally:
        return msgpack.decode(self.tally, type=Tally)

    def store(self, tally: Tally) -> None:
        Summary.objects.filter(pk=self.pk).update(
            hands=tally.rate.samples,
            net=tally.counts["net"],
            total=tally.rate.total,
            squares=tally.rate.squares,
            adjusted_total=tally.adjusted.total,
            adjusted_squares=tally.adjusted.squares,
            tally=msgpack.encode(tally),
        )


class Printout(models.Model):
    """What a bot printed during one stint."""

    sitting = models.ForeignKey(Sitting, models.CASCADE)
    player = models.ForeignKey(Player, models.CASCADE)
    first_hand = models.BigIntegerField()
    last_hand = models.BigIntegerField()
    notes = models.JSONField(help_text="A list of [hand, move, text].")

    def __str__(self) -> str:
        return f"{self.player}, hands {self.first_hand} to {self.last_hand}"


class Fault(models.Model):
    sitting = models.ForeignKey(Sitting, models.CASCADE)
    player = models.ForeignKey(Player, models.CASCADE)
    hand = models.BigIntegerField()
    move = models.IntegerField()
    kind = models.CharField(max_length=10, choices=[(fault, fault) for fault in FAULTS])
    cause = models.TextField()
    text = models.TextField(blank=True)
    happened = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.kind}: {self.cause}"

    def get_absolute_url(self) -> str:
        return reverse("hand", args=[self.sitting.game_id, self.hand])


class Start(models.Model):
    """A start of a bot's process, so that its author can repeat what followed."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    hand = models.BigIntegerField()
    move = models.IntegerField()
    seed = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["player", "game", "hand"])]

    def __str__(self) -> str:
        return f"{self.player} at hand {self.hand}"
