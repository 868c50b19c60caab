"""Storing a Game's stints."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Subquery
from django.utils import timezone
from msgspec import structs

from dealer.orders import Outcome, Played, Stint
from histories.models import Block, Fault, Game, Printout, Sitting, Start, Summary
from holdem.tally import Tally
from submissions.models import Player


class Participant(NamedTuple):
    player_id: int
    version_id: int | None
    seat: int
    alias: str = ""


class Recorder:
    """Remembers the rows that it wrote last, so it must be its Game's only writer, and not outlive a failure."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id
        self.hands, self._kind = Game.objects.values_list("hands", "kind").get(pk=game_id)
        self._sittings: dict[tuple[Participant, date], int] = {}
        self._summaries: dict[tuple[Participant, date, str], tuple[Summary, Tally]] = {}

    def record(
        self, stint: Stint, participants: Sequence[Participant], played: Played, deal_label: str = ""
    ) -> Block | None:
        """Call it in the transaction that stores the stint's chips."""
        first, self.hands = self.hands + 1, self.hands + played.hands
        today = timezone.localdate()
        sittings = self._extend_sittings([(who, today) for who in participants], first)
        for who, sitting, outcome in zip(participants, sittings, played.outcomes, strict=True):
            self._store_log(who.player_id, sitting, outcome)
        if not played.hands:
            return None
        self._summarise([(who, today, str(stint.stakes)) for who in participants], played.outcomes)
        Game.objects.filter(pk=self.game_id).update(hands=self.hands)
        return Block.objects.create(
            game_id=self.game_id,
            first_hand=first,
            last_hand=self.hands,
            sittings=sittings,
            data=played.block,
            deal_label=deal_label,
            deal_offset=stint.deal_offset,
        )

    def _extend_sittings(self, keys: list[tuple[Participant, date]], first: int) -> list[int]:
        self._sittings = {key: self._sittings.get(key) or self._new_sitting(*key, first) for key in keys}
        Sitting.objects.filter(pk__in=self._sittings.values()).update(last_hand=self.hands)
        return list(self._sittings.values())

    def _new_sitting(self, who: Participant, day: date, first: int) -> int:
        owner_id = Subquery(Player.objects.filter(pk=who.player_id).values("owner"))
        start = {"game_id": self.game_id, "day": day, "first_hand": first, "last_hand": first}
        return Sitting.objects.create(owner_id=owner_id, **start, **who._asdict()).pk

    def _store_log(self, player_id: int, sitting_id: int, outcome: Outcome) -> None:
        owners = {"player_id": player_id, "sitting_id": sitting_id}
        if printed := [(note.hand, note.move, note.text) for note in outcome.notes if not note.fault]:
            Printout.objects.create(first_hand=printed[0][0], last_hand=printed[-1][0], notes=printed, **owners)
        Fault.objects.bulk_create(
            Fault(hand=note.hand, move=note.move, kind=note.fault, cause=note.cause, text=note.text, **owners)
            for note in outcome.notes
            if note.fault
        )
        Start.objects.bulk_create(
            Start(game_id=self.game_id, player_id=player_id, hand=start.hand, move=start.move, seed=start.seed)
            for start in outcome.starts
        )

    def _summarise(self, keys: list[tuple[Participant, date, str]], outcomes: list[Outcome]) -> None:
        self._summaries = {key: self._summaries.get(key) or self._open_summary(*key) for key in keys}
        for (summary, tally), outcome in zip(self._summaries.values(), outcomes, strict=True):
            counts = outcome.tally.counts | {str(fault): count for fault, count in outcome.faults.items()}
            extremes = [extreme._replace(game_id=self.game_id) for extreme in outcome.tally.extremes]
            tally.add(structs.replace(outcome.tally, counts=counts, extremes=extremes))
            summary.store(tally)

    def _open_summary(self, who: Participant, day: date, stakes: str) -> tuple[Summary, Tally]:
        summary, _ = Summary.objects.get_or_create(
            span=Summary.Span.FRESH,
            game_id=self.game_id,
            kind=self._kind,
            player_id=who.player_id,
            version_id=who.version_id,
            day=day,
            stakes=stakes,
        )
        return summary, summary.unpack()
