"""What one run of a bot was told, and what it did: the file that `pokersite replay` reads."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct, json

from dealer.deals import spell_out
from dealer.orders import Fault, Start
from dealer.story import Story
from dealer.view import state_of
from holdem.betting import Hand
from holdem.record import Replay
from pokerbot.listener import Event
from pokerbot.state import GameState


class Header(Struct, tag="pokersite replay 1", tag_field="format"):
    name: str
    seed: str
    hand: int  # the one that was asked for
    from_the_start: bool  # of the bot's process


class Decision(Struct):
    events: list[Event]  # since the last decision
    state: GameState
    move: int
    fault: Fault | None = None


class Retelling:
    """A finished hand, told again as the table told it."""

    def __init__(self, replay: Replay, names: list[str]) -> None:
        record, deal = replay.record, spell_out(replay.record.number, replay.record.cards)
        self._replay = replay
        self._hand = Hand(replay.stakes, record.stacks, record.button)
        self.state_of = partial(state_of, self._hand, names, deal)
        self.story = Story(self._hand, names, record.stacks, deal)

    def turns(self) -> Iterator[tuple[int, int]]:
        """Stops at each move's index and player, with `state_of` and `story` as they stood then."""
        for index, move in enumerate(self._replay.record.moves):
            assert self._hand.actor is not None
            self.story.turn(self._hand.actor)
            yield index, self._hand.actor
            self._hand.act(move)
        self.story.end(self._replay.awards, self._replay.record.finishing_stacks)


def lines(header: Header, start: Start, hands: Iterable[tuple[Replay, list[str]]]) -> Iterator[bytes]:
    """The file, from the `start` of the bot's process up to the end of `hands` or of that process."""
    yield json.encode(header) + b"\n"
    untold: list[Event] = []
    for replay, names in hands:
        me, record, told = names.index(header.name), replay.record, 0
        retelling, faults = Retelling(replay, names), dict(record.faults)
        for index, player in retelling.turns():
            if player == me and (record.number, index) >= (start.hand, start.move):
                told += len(events := retelling.story.told_to(me, told))
                decision = Decision(untold + events, retelling.state_of(me), record.moves[index], faults.get(index))  # type: ignore[arg-type]
                yield json.encode(decision) + b"\n"
                if decision.fault in ("timeout", "crash"):
                    return
                untold = []
        untold += retelling.story.told_to(me, told)
