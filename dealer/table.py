"""The table loop: the one place where hands are played."""

import time

from dealer import host, sandbox
from dealer.bot import Bot
from dealer.deals import Deal, deals
from dealer.log import Log
from dealer.orders import Outcome, Played, Stint
from dealer.story import Story
from dealer.watchdog import Watchdog
from holdem import blocks, pots, showdown
from holdem.betting import Hand
from holdem.record import Record
from holdem.winrate import WinRate
from pokerbot.state import GameState, Pot


class Table:
    def __init__(self) -> None:
        self._bots: list[Bot] = []
        self._watchdog = Watchdog()
        self._core = host.Core()

    def close(self) -> None:
        for bot in self._bots:
            bot.stop()

    def play(self, stint: Stint) -> Played:
        self._seat(stint)
        self._core.gather(bot.process.pid for bot in self._bots if bot.process)
        try:
            with self._watchdog.on_duty(stint.clock_ms / 1000):
                for bot in self._bots:
                    bot.load_first_time(stint.first_hand)
                started = time.perf_counter()
                records = self._play_hands(stint, started + stint.seconds)
            block = blocks.pack(stint.stakes, [seat.name for seat in stint.seats], records)
            outcomes = [self._outcome(stint, player, records) for player in range(len(self._bots))]
        finally:
            self._core.release()
        return Played(len(records), time.perf_counter() - started, block, outcomes, sandboxed=not sandbox.problem())

    def _seat(self, stint: Stint) -> None:
        leaving = {(bot.seat.identity, bot.seat.name, bot.seat.program): bot for bot in self._bots}
        staying = [leaving.pop((seat.identity, seat.name, seat.program), None) for seat in stint.seats]
        for gone in leaving.values():
            gone.stop()
        self._bots = [bot or Bot(seat, stint.key, self._watchdog) for bot, seat in zip(staying, stint.seats, strict=True)]
        for bot in self._bots:
            bot.log, bot.decisions = Log(stint.log_bytes), 0
            if bot not in staying:
                bot.start()  # all at once, so that their runtimes start side by side

    def _play_hands(self, stint: Stint, deadline: float) -> list[Record]:
        bots, records = self._bots, list[Record]()
        names = [seat.name for seat in stint.seats]
        stacks = [seat.stack for seat in stint.seats]
        listening = any(bot.listens for bot in bots)
        for played, deal in enumerate(deals(stint.key, stint.first_hand, stint.hands, len(bots))):
            if stint.cash and (0 in stacks or any(bot.benched for bot in bots)):
                break
            button = (stint.button + played) % len(bots)
            records.append(self._play_hand(stint, deal, names, stacks, button, listening))
            if stint.cash:
                stacks = records[-1].finishing_stacks
            if time.perf_counter() > deadline:
                break
        for bot in bots:
            bot.catch_up(stint.first_hand + len(records) - 1)
        return records

    def _play_hand(
        self, stint: Stint, deal: Deal, names: list[str], stacks: list[int], button: int, listening: bool
    ) -> Record:
        stakes, bots = stint.stakes, self._bots
        number, cards, board, holes, boards, hole_names = deal
        hand = Hand(stakes, stacks, button)
        story = Story(hand, names, stacks, boards[-1], hole_names) if listening else None
        record = Record(number, time.time_ns() // 1_000_000, button, stacks, cards, [], [], stacks, [])
        moves, micros = record.moves, record.micros
        state = _new_state(hand, names, number)

        while (player := hand.actor) is not None:
            state.index_to_action = player
            state.player_cards = hole_names[player]
            state.community_cards = boards[hand.street]
            state.to_call, state.min_raise, state.max_raise = hand.to_call, hand.min_raise, hand.max_raise
            if hand.has_all_in:
                state.pots = [Pot(chips, _named(names, live)) for chips, live in pots.side_pots(hand, hand.paid)]
            else:  # side pots are slow to work out, and most hands have none
                pot = state.pots[0]
                pot.value = hand.pot
                if len(pot.players) > len(hand.live):
                    pot.players = _named(names, hand.live)
            if story:
                story.turn(player)
            move, seconds, fault = bots[player].decide(hand, state, story, len(moves))
            if fault:
                record.faults.append((len(moves), fault))
            moves.append(move)
            micros.append(int(seconds * 1e6))
            hand.act(move)

        won = showdown.settle(hand, board, holes)
        record.finishing_stacks = pots.finishing_stacks(hand, won)
        if story:
            story.end(won, record.finishing_stacks)
            for player, bot in enumerate(bots):
                bot.hear_out(story, player, number)
        return record

    def _outcome(self, stint: Stint, player: int, records: list[Record]) -> Outcome:
        bot = self._bots[player]
        nets = [record.finishing_stacks[player] - record.stacks[player] for record in records]
        stack = stint.seats[player].stack + (sum(nets) if stint.cash else 0)
        rate = WinRate.of(nets, stint.stakes.big_blind)
        return Outcome(stack, sum(nets), rate, bot.decisions, bot.log.faults, bot.log.notes(), bot.benched)


def _new_state(hand: Hand, names: list[str], number: int) -> GameState:
    """The state with what holds for the whole hand. It shares the hand's lists of stacks and bets."""
    stakes = hand.stakes
    return GameState(
        index_to_action=0,
        index_of_small_blind=hand.small_blind,
        players=names,
        player_cards=[],
        held_money=hand.stacks,
        bet_money=hand.bets,
        community_cards=[],
        pots=[Pot(0, names)],
        small_blind=stakes.small_blind,
        big_blind=stakes.big_blind,
        to_call=0,
        min_raise=0,
        max_raise=0,
        hand_number=number,
        limit=stakes.limit,
        ante=stakes.ante,
    )


def _named(names: list[str], players: list[int]) -> list[str]:
    return [names[player] for player in sorted(players)]
