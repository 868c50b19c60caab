"""The table loop: the one place where hands are played."""

import time
from itertools import repeat
from operator import attrgetter

from dealer import host, line, sandbox
from dealer.bot import Bot
from dealer.chips import Chips
from dealer.deals import Deal, deals
from dealer.log import Log
from dealer.orders import Outcome, Played, Stint, Turn
from dealer.person import Person
from dealer.story import Story
from dealer.view import state_of
from dealer.watchdog import Watchdog
from holdem import blocks, counting, pots
from holdem.betting import Hand
from holdem.counting import Counted, Finished
from holdem.record import Record

_BENCHED = attrgetter("benched")


class Table:
    def __init__(self) -> None:
        self._bots: list[Bot] = []
        self._has_people = False
        self._watchdog = Watchdog()
        self._core = host.Core()

    def close(self) -> None:
        for bot in self._bots:
            bot.stop()

    def play(self, stint: Stint) -> Played:
        self._seat(stint)
        if not self._has_people:  # who would hold a core while they think
            self._core.gather(bot.process.pid for bot in self._bots if bot.process)
        try:
            with self._watchdog.on_duty(stint.clock_ms / 1000):
                for bot in self._bots:
                    bot.load_first_time(stint.first_hand)
                started = time.perf_counter()
                chips = Chips(stint)
                hands = self._play_hands(stint, chips, started + stint.seconds)
            block = blocks.pack(stint.stakes, [finished.record for finished in hands])
            counted = counting.count(hands, [seat.identity for seat in stint.seats], stint.stakes.big_blind)
        finally:
            self._core.release()
        outcomes = list(map(_outcome, self._bots, chips.stacks, chips.reserves, counted, repeat(stint.itemise)))
        return Played(len(hands), time.perf_counter() - started, block, outcomes, sandboxed=not sandbox.problem())

    def _seat(self, stint: Stint) -> None:
        # A benched bot leaves a cash table, so if it is back it has been given a fresh start.
        usable = [bot for bot in self._bots if not (stint.fresh or (stint.buy_in and bot.benched))]
        known = {(bot.seat.identity, bot.seat.name, bot.seat.program): bot for bot in usable}
        staying = [known.get((seat.identity, seat.name, seat.program)) for seat in stint.seats]
        for bot in self._bots:
            if bot not in staying:
                bot.stop()
        self._bots = [
            bot or (Bot if seat.program else Person)(seat, stint.key, self._watchdog)
            for bot, seat in zip(staying, stint.seats, strict=True)
        ]
        self._has_people = not all(seat.program for seat in stint.seats)
        for bot in self._bots:
            bot.log, bot.decisions = Log(stint.log_bytes), 0
            if bot not in staying and bot.seat.program:
                bot.start()  # all at once, so that their runtimes start side by side

    def _play_hands(self, stint: Stint, chips: Chips, deadline: float) -> list[Finished]:
        bots, hands = self._bots, list[Finished]()
        names = [seat.name for seat in stint.seats]
        listening = any(bot.listens for bot in bots)
        for played, deal in enumerate(deals(stint)):
            if stint.buy_in and (0 in chips.stacks or any(map(_BENCHED, bots))):
                break
            button = (stint.button + played) % len(bots)
            hands.append(self._play_hand(stint, deal, names, chips.stacks, button, listening))
            if stint.buy_in:
                chips.carry_over(hands[-1].record.finishing_stacks)
            if stint.time_bank:
                for bot in bots:
                    bot.mind_the_bank(stint.time_bank)
            if time.perf_counter() > deadline:
                break
        for bot in bots:
            bot.catch_up(stint.first_hand + len(hands) - 1)
        return hands

    def _play_hand(
        self, stint: Stint, deal: Deal, names: list[str], stacks: list[int], button: int, listening: bool
    ) -> Finished:
        bots, hand = self._bots, Hand(stint.stakes, stacks, button)
        story = Story(hand, names, stacks, deal) if listening else None
        record = Record(deal.number, time.time_ns() // 1_000_000, button, stacks, deal.cards, [], [], stacks, [])
        moves, micros = record.moves, record.micros

        while (player := hand.actor) is not None:
            if story:
                story.turn(player)
            if self._has_people:
                line.send(Turn(record, player))
            move, seconds, fault = bots[player].decide(state_of(hand, names, deal, player), story, len(moves))
            if fault:
                record.faults.append((len(moves), fault))
            moves.append(move)
            micros.append(int(seconds * 1e6))
            hand.act(move)

        won = pots.awards(hand, deal.ranks)
        record.finishing_stacks = pots.finishing_stacks(hand, won)
        if story:
            story.end(won, record.finishing_stacks)
            for player, bot in enumerate(bots):
                bot.hear_out(story, player, deal.number)
        return Finished(hand, record, won)


def _outcome(bot: Bot, stack: int, reserve: int, counted: Counted, itemise: bool) -> Outcome:
    log = bot.log
    outcome = Outcome(stack, reserve, counted.tally, bot.decisions, log.faults, log.notes(), log.starts, bot.benched)
    if itemise:
        outcome.nets, outcome.adjusted_nets = counted.nets, counted.adjusted_nets
    return outcome
