"""What the dealer is told and what it reports: one line of JSON each way, on its stdin and stdout."""

from typing import Literal

from msgspec import Struct

from holdem.record import Record
from holdem.stakes import Stakes
from holdem.tally import Tally

Fault = Literal["timeout", "crash", "error", "illegal"]
FAULTS: tuple[Fault, ...] = ("timeout", "crash", "error", "illegal")


class Program(Struct, frozen=True):
    """A bot's code on this machine."""

    folder: str
    entry: str  # the entry file's name, whose ending gives the language
    trusted: bool = False  # may run unconfined where there is no sandbox: never true of uploaded code

    @property
    def sources(self) -> str:
        return f"{self.folder}/source"

    @property
    def output(self) -> str:
        return f"{self.folder}/output"


class Seat(Struct):
    name: str
    program: Program | None  # None seats a person
    stack: int
    identity: str  # a bot lives on between stints while this, its name and its program stay the same
    reserve: int = 0  # chips to rebuy from


class Stint(Struct, tag=True):
    """Play up to `hands` hands. Seats are clockwise, and bots that are not among them are ended."""

    key: bytes  # the deals and the bots' seeds derive from it
    stakes: Stakes
    seats: list[Seat]
    first_hand: int
    hands: int
    button: int = 0
    seconds: float = 1.0  # no hand starts after this
    clock_ms: int = 1000
    # With a buy-in, stacks carry over, and the stint ends as soon as a bot is broke or benched.
    buy_in: int = 0
    log_bytes: int = 16_384  # of each bot's newest output
    deal_offset: int = 0  # a hand's deal has the hand's number plus this
    fresh: bool = False  # start every bot anew
    itemise: bool = False  # report each hand's results
    time_bank: float = 0  # seconds that a bot may use in its life at this table; 0 for no limit


class Compile(Struct, tag=True):
    program: Program
    seconds: int
    memory: int


class Note(Struct, array_like=True):
    """An entry in a bot's log: what it printed during a decision, and what was wrong with its answer."""

    hand: int
    move: int  # the index among the hand's moves; -1 outside a decision
    text: str
    fault: Fault | None = None
    cause: str = ""


class Start(Struct, array_like=True):
    """When a bot's process was started, and the seed that it was given."""

    hand: int
    move: int
    seed: bytes


class Outcome(Struct):
    """How a stint went for one seat."""

    stack: int
    reserve: int
    tally: Tally  # opponents are named by their identities
    decisions: int
    faults: dict[Fault, int]
    notes: list[Note]
    starts: list[Start]
    benched: str  # why, or empty
    nets: list[int] = []  # by hand, if itemised
    adjusted_nets: list[float] = []


class Played(Struct, tag=True):
    hands: int
    seconds: float  # without the time that bots took to load at the start
    block: bytes
    outcomes: list[Outcome]
    sandboxed: bool


class Compiled(Struct, tag=True):
    cause: str = ""  # of the failure, if it failed
    details: str = ""


class Turn(Struct, tag=True):
    """Sent before every move at a table with a person. If the turn is a person's, an `Answer` must follow."""

    so_far: Record
    player: int


class Answer(Struct):
    chips: int | None  # None when the person's time ran out


class Failed(Struct, tag=True):
    """The machine could not carry out the order."""

    cause: str
    for_want_of_a_sandbox: bool


Order = Stint | Compile
Report = Played | Compiled | Failed | Turn
