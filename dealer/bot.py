"""A bot in its seat: it outlives its processes, and keeps its log and its record of faults."""

from collections import deque

from dealer import answers
from dealer.log import Log
from dealer.orders import Fault, Note, Seat, Start
from dealer.process import BrokenError, Process
from dealer.story import Story
from dealer.watchdog import Watchdog
from holdem import deck
from pokerbot.listener import Event
from pokerbot.state import GameState

STRIKES_IN_A_ROW = 3
STRIKES_IN_WINDOW, WINDOW_HANDS = 10, 100
MAX_UNTOLD_EVENTS = 1000  # so that catching up never costs a bot much of its clock
OUTSIDE_A_DECISION = -1


class Bot:
    def __init__(self, seat: Seat, key: bytes, watchdog: Watchdog) -> None:
        self.seat = seat
        self.log = Log(0)
        self.process: Process | None = None
        self.listens = False
        self.benched = ""
        self.decisions = 0
        self._key = key
        self._watchdog = watchdog
        self._starts = 0
        self._spent = 0.0  # seconds charged to processes that have ended
        self._untold: list[Event] = []  # from finished hands
        self._told = 0  # events of the current hand
        self._strikes_in_a_row = 0
        self._strike_hands: deque[int] = deque(maxlen=STRIKES_IN_WINDOW)

    def start(self) -> Process:
        assert self.seat.program
        if not self.process:
            self.process = Process(self.seat.program)
            self._watchdog.add(self.process)
        return self.process

    def stop(self) -> None:
        if self.process:
            self._watchdog.remove(self.process)
            self._spent += self.process.charged
            self.process.close()
        self.process, self._untold, self._told = None, [], 0

    def load_first_time(self, hand_number: int) -> None:
        if self._starts:
            return
        try:
            self._load(hand_number, OUTSIDE_A_DECISION)
            self._note(hand_number, OUTSIDE_A_DECISION)
        except BrokenError as error:
            self._note(hand_number, OUTSIDE_A_DECISION, error.fault, str(error))
            self.benched = str(error)

    def decide(self, state: GameState, story: Story | None, index: int) -> tuple[int, float, Fault | None]:
        """The move to make as the hand's `index`th, the seconds that it took, and the bot's fault if any."""
        if self.benched:
            return answers.give_up(state), 0.0, None
        self.decisions += 1
        try:
            process = self.process or self._load(state.hand_number, index)
            answer = process.ask(self._news(story, state.index_to_action) if story and self.listens else (), state)
            move, fault, remark = answers.rule(answer, state)
        except BrokenError as error:
            assert self.process
            process, move, fault, remark = self.process, answers.give_up(state), error.fault, str(error)
        if not fault:
            self._strikes_in_a_row = 0
        if fault or remark or process.output:
            self._note(state.hand_number, index, fault, remark)
        return move, process.took, fault

    def mind_the_bank(self, seconds: float) -> None:
        if self._spent + (self.process.charged if self.process else 0) > seconds and not self.benched:
            self.benched = f"its time bank of {seconds:g} s is spent"
            self.stop()

    def hear_out(self, story: Story, player: int, hand_number: int) -> None:
        """Keep the end of a finished hand for later."""
        if self.listens and self.process:
            self._untold += story.told_to(player, self._told)
            self._told = 0
            if len(self._untold) > MAX_UNTOLD_EVENTS:
                self.catch_up(hand_number)

    def catch_up(self, hand_number: int) -> None:
        """Deliver the waiting events, between hands."""
        if not (self.process and self._untold):
            return
        events, self._untold = self._untold, []
        try:
            answer = self.process.ask(events, None)
            fault, cause = (None, "") if answer == b"0" else answers.admitted_fault(answer)
        except BrokenError as error:
            fault, cause = error.fault, str(error)
        self._note(hand_number, OUTSIDE_A_DECISION, fault, cause)

    def _load(self, hand_number: int, index: int) -> Process:
        self._starts += 1
        process = self.start()
        seed = deck.derive(self._key, f"seed {self.seat.identity} {hand_number} {self._starts}")
        self.log.starts.append(Start(hand_number, index, seed))
        self.listens = process.load(self.seat.name, seed)
        return process

    def _news(self, story: Story, player: int) -> list[Event]:
        events = story.told_to(player, self._told)
        self._told += len(events)
        if self._untold:
            events, self._untold = self._untold + events, []
        return events

    def _note(self, hand_number: int, index: int, fault: Fault | None = None, remark: str = "") -> None:
        assert self.process
        text = self.process.take_output()
        if fault:
            self.log.add(Note(hand_number, index, text, fault, remark))
        elif text or remark:
            self.log.add(Note(hand_number, index, f"{text}[table] {remark}\n" if remark else text))
        if fault in ("timeout", "crash"):
            self.stop()
            self._strike(hand_number, remark)

    def _strike(self, hand_number: int, cause: str) -> None:
        self._strikes_in_a_row += 1
        self._strike_hands.append(hand_number)
        if self._strikes_in_a_row >= STRIKES_IN_A_ROW:
            self.benched = f"{STRIKES_IN_A_ROW} timeouts or crashes in a row (last: {cause})"
        elif len(self._strike_hands) == STRIKES_IN_WINDOW and hand_number - self._strike_hands[0] < WINDOW_HANDS:
            self.benched = f"{STRIKES_IN_WINDOW} timeouts or crashes in {WINDOW_HANDS} hands (last: {cause})"
