"""The table loop: the one place where hands are played."""

import time

from dealer import host, sandbox
from dealer.bot import Bot
from dealer.chips import Chips
from dealer.deals import Deal, deals
from dealer.log import Log
from dealer.orders import Outcome, Played, Stint
from dealer.story import Story
from dealer.watchdog import Watchdog
from holdem import blocks, counting, pots, showdown
from holdem.betting import Hand
from holdem.counting import Finished
from holdem.record import Record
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
                chips = Chips(stint)
                hands = self._play_hands(stint, chips, started + stint.seconds)
            block = blocks.pack(stint.stakes, [finished.record for finished in hands])
            tallies = counting.count(hands, [seat.identity for seat in stint.seats], stint.stakes.big_blind)
        finally:
            self._core.release()
        outcomes = [
            Outcome(stack, reserve, tally, bot.decisions, bot.log.faults, bot.log.notes(), bot.log.starts, bot.benched)
            for bot, stack, reserve, tally in zip(self._bots, chips.stacks, chips.reserves, tallies, strict=True)
        ]
        return Played(len(hands), time.perf_counter() - started, block, outcomes, sandboxed=not sandbox.problem())

    def _seat(self, stint: Stint) -> None:
        # A benched bot leaves a cash table, so if it is back it has been given a fresh start.
        usable = [bot for bot in self._bots if not (stint.buy_in and bot.benched)]
        known = {(bot.seat.identity, bot.seat.name, bot.seat.program): bot for bot in usable}
        staying = [known.get((seat.identity, seat.name, seat.program)) for seat in stint.seats]
        for bot in self._bots:
            if bot not in staying:
                bot.stop()
        self._bots = [bot or Bot(seat, stint.key, self._watchdog) for bot, seat in zip(staying, stint.seats, strict=True)]
        for bot in self._bots:
            bot.log, bot.decisions = Log(stint.log_bytes), 0
            if bot not in staying:
                bot.start()  # all at once, so that their runtimes start side by side

    def _play_hands(self, stint: Stint, chips: Chips, deadline: float) -> list[Finished]:
        bots, hands = self._bots, list[Finished]()
        names = [seat.name for seat in stint.seats]
        listening = any(bot.listens for bot in bots)
        for played, deal in enumerate(deals(stint.key, stint.first_hand, stint.hands, len(bots))):
            if stint.buy_in and (0 in chips.stacks or any([bot.benched for bot in bots])):
                break
            button = (stint.button + played) % len(bots)
            hands.append(self._play_hand(stint, deal, names, chips.stacks, button, listening))
            if stint.buy_in:
                chips.carry_over(hands[-1].record.finishing_stacks)
            if time.perf_counter() > deadline:
                break
        for bot in bots:
            bot.catch_up(stint.first_hand + len(hands) - 1)
        return hands

    def _play_hand(
        self, stint: Stint, deal: Deal, names: list[str], stacks: list[int], button: int, listening: bool
    ) -> Finished:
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
        return Finished(hand, record, won)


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
