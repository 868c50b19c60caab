"""A person in a seat. Their moves come from whoever gave the dealer its orders, who also keeps their clock."""

from time import perf_counter

from dealer import answers, line
from dealer.bot import Bot
from dealer.orders import Answer, Fault, Note
from dealer.story import Story
from pokerbot.state import GameState


class Person(Bot):
    def load_first_time(self, hand_number: int) -> None:
        pass

    def decide(self, state: GameState, story: Story | None, index: int) -> tuple[int, float, Fault | None]:
        self.decisions += 1
        asked = perf_counter()
        chips = line.receive(Answer).chips
        if chips is None:
            self.log.add(Note(state.hand_number, index, "", "timeout", "did not move in time"))
            self._strike(state.hand_number, "did not move in time")
            return answers.give_up(state), perf_counter() - asked, "timeout"
        self._strikes_in_a_row = 0
        return answers.rule(b"%d" % chips, state)[0], perf_counter() - asked, None
