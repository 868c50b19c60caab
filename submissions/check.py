"""The check of a new Version: it is built, and plays a little against house bots."""

import os
import textwrap
from typing import NamedTuple

from dealer import house
from dealer.client import Dealer
from dealer.errors import BadBotError
from dealer.log import printable
from dealer.orders import Outcome, Seat, Stint
from holdem import deck
from holdem.stakes import Stakes
from jobs.leases import Lease
from submissions import code
from submissions.models import Player, Version

HANDS, SECONDS = 200, 2
OPPONENTS = ("caller", "random")
STAKES, STACK = Stakes("nolimit", 5, 10), 1000


class Verdict(NamedTuple):
    passed: bool
    summary: str
    details: str = ""


def check(version_id: int, lease: Lease) -> None:
    version = Version.objects.select_related("player__owner").get(pk=version_id)
    verdict = judge(version)
    status = Version.Status.PASSED if verdict.passed else Version.Status.FAILED
    with lease.commit(status=status, verdict=printable(verdict.summary), details=printable(verdict.details)):
        player = Player.objects.select_for_update().get(pk=version.player_id)
        overtaken = player.versions.filter(status=Version.Status.PASSED, number__gt=version.number).exists()
        if verdict.passed and not overtaken:
            Player.objects.filter(pk=player.pk).update(current=version, benched="")


def judge(version: Version) -> Verdict:
    with Dealer() as dealer:
        try:
            programs = {str(version.player): code.program(version)}
        except BadBotError as error:
            return Verdict(False, f"It could not be built: {error}", error.details)
        programs |= {f"house:{name}": code.builds().of_source(house.source(name), trusted=True) for name in OPPONENTS}
        seats = [Seat(name, program, STACK, identity=name) for name, program in programs.items()]
        played = dealer.play(Stint(os.urandom(deck.KEY_BYTES), STAKES, seats, 1, HANDS, seconds=SECONDS))
    return _verdict(played.outcomes[0], played.hands)


def _verdict(outcome: Outcome, hands: int) -> Verdict:
    faults = sum(outcome.faults.values())
    if outcome.benched and not outcome.decisions:
        return Verdict(False, f"It does not load: {outcome.benched}", "".join(note.text for note in outcome.notes))
    examples = {note.fault: note for note in reversed(outcome.notes) if note.fault}
    details = "\n".join(
        f"{outcome.faults[fault]} × {fault}, such as: {note.cause}\n{textwrap.indent(note.text, '    ')}"  # noqa: RUF001
        for fault, note in examples.items()
    )
    if outcome.benched:
        return Verdict(False, f"It was benched after {outcome.benched}", details)
    if 2 * faults > outcome.decisions:
        return Verdict(False, f"It faulted on {faults} of its {outcome.decisions} decisions.", details)
    warning = f"Warning: {faults} of its {outcome.decisions} decisions were faults." if faults else "No faults."
    result = f"{outcome.tally.counts['net'] / STAKES.big_blind:+,.0f} big blinds"
    return Verdict(
        True, f"It played {hands} hand{'s' * (hands != 1)} against house bots, for {result}. {warning}", details
    )
