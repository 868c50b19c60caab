"""Playing a match on the author's own machine."""

import tempfile
from collections.abc import Callable, Iterable, Iterator

from msgspec import json

from dealer import host
from dealer.client import Dealer
from dealer.errors import BadBotError, HostError
from dealer.match import Part, play_seating
from dealer.orders import Outcome, Seat, Stint


class LoadError(BadBotError):
    def __init__(self, seat: Seat, outcome: Outcome) -> None:
        super().__init__(f"does not load: {outcome.benched}", "".join(note.text for note in outcome.notes))
        assert seat.program
        self.program = seat.program


class Spool:
    """A seating's parts, kept on disk so that they take no memory. It has one reader at a time."""

    def __init__(self, parts: Iterable[Part]) -> None:
        try:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115  (it goes with this object)
            self._file.writelines(json.encode(part) + b"\n" for part in parts)
            self._file.flush()
        except OSError as error:
            raise HostError(f"the hands could not be kept in {tempfile.gettempdir()}: {error.strerror}") from None

    def __iter__(self) -> Iterator[Part]:
        self._file.seek(0)
        return map(json.Decoder(Part).decode, self._file)


def play(seatings: list[Stint], on_hands: Callable[[int], None]) -> list[Iterable[Part]]:
    """Each seating's parts. Several are played at once, a core to each; a lone one is played as it is read."""

    def parts(seating: Stint) -> Iterator[Part]:
        with Dealer() as dealer:
            for part in play_seating(dealer, seating):
                for seat, outcome in zip(seating.seats, part.played.outcomes, strict=True):
                    if outcome.benched and not part.stint.hands:
                        raise LoadError(seat, outcome)
                on_hands(part.played.hands)
                yield part

    if len(seatings) == 1:
        return [parts(seatings[0])]
    from multiprocessing.pool import ThreadPool  # its threads do not hold up Ctrl-C

    with ThreadPool(host.CORES) as pool:
        return list(pool.imap(Spool, map(parts, seatings)))
