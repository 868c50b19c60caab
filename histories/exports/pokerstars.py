"""A hand in the text format that poker trackers read."""

import re
from collections.abc import Iterator, Sequence

from accounts.viewers import Viewer
from histories.frames import STREETS, spelled
from histories.hands import StoredHand
from holdem import ranks
from holdem.cards import BOARD_SIZES
from holdem.record import Replay
from holdem.stakes import MAX_SEATS

LIMITS = {"nolimit": "No Limit", "potlimit": "Pot Limit", "limit": "Limit"}
POSTS = {"ante": "posts the ante", "small_blind": "posts small blind", "big_blind": "posts big blind"}
HANDS_A_GAME = 10**10  # a tracker takes hands with one number for one hand


def write(hand: StoredHand, viewer: Viewer, index: int) -> str:
    replay, stakes = hand.replay, hand.replay.stakes
    names = [_plain(name) for name in hand.block.names]
    seats = [sitting.seat for sitting in hand.block.sittings]
    low, high = (
        (stakes.small_bet, stakes.big_bet) if stakes.limit == "limit" else (stakes.small_blind, stakes.big_blind)
    )
    size = next(size for size in (2, 6, 9, MAX_SEATS) if size >= max(seats))
    button = seats[replay.record.button]
    lines = [
        f"PokerStars Hand #{hand.block.game.pk * HANDS_A_GAME + hand.number}:  Hold'em {LIMITS[stakes.limit]} "
        f"({low}/{high}) - {hand.started:%Y/%m/%d %H:%M:%S} UTC",
        f"Table '{_plain(hand.block.game.title)}' {size}-max (Play Money) Seat #{button} is the button",
        *(
            f"Seat {seat}: {name} ({stack} in chips)"
            for seat, name, stack in zip(seats, names, replay.record.stacks, strict=True)
        ),
        *_betting(replay, names, sorted(hand.known_to(viewer))),
        *_ending(replay, names),
        *(f"Seat {seat}: {names[player]} {_outcome(replay, player)}" for player, seat in enumerate(seats)),
    ]
    return "\n".join(lines) + "\n\n\n\n"


def _plain(name: str) -> str:
    """Parsers split lines at colons, brackets and quotes."""
    return re.sub(r"[^\w/-]+", ".", name).strip(".")


def _cards(cards: Sequence[int]) -> str:
    return f"[{' '.join(spelled(cards))}]"


def _street(replay: Replay, street: int) -> str:
    earlier = f"{_cards(replay.board[: BOARD_SIZES[street - 1]])} " if street > 1 else ""
    return f"*** {STREETS[street].upper()} *** {earlier}{_cards(replay.dealt_on(street))}"


def _betting(replay: Replay, names: list[str], known: list[int]) -> Iterator[str]:
    stacks, bets = list(replay.record.stacks), [0] * len(names)
    forced = sum(kind in POSTS for kind, *_ in replay.hand.actions)
    for index, (kind, player, chips, owed, _) in enumerate(replay.hand.actions, 1):
        if kind == "street":
            bets = [0] * len(names)
            yield _street(replay, player)
            continue
        if kind in POSTS:
            text = f"{POSTS[kind]} {chips}"
        elif kind == "raise":
            text = f"raises {chips - owed} to {bets[player] + chips}" if any(bets) else f"bets {chips}"
        else:
            text = f"calls {chips}" if chips else f"{kind}s"
        stacks[player] -= chips
        bets[player] += 0 if kind == "ante" else chips
        yield f"{names[player]}: {text}{'' if stacks[player] else ' and is all-in'}"
        if index == forced:
            yield "*** HOLE CARDS ***"
            yield from (f"Dealt to {names[each]} {_cards(replay.holes[each])}" for each in known)


def _holding(replay: Replay, player: int) -> str:
    return ranks.describe(ranks.rank([*replay.holes[player], *replay.board]))


def _ending(replay: Replay, names: list[str]) -> Iterator[str]:
    player, excess = replay.uncalled
    if excess:
        yield f"Uncalled bet ({excess}) returned to {names[player]}"
    yield from (_street(replay, street) for street in replay.run_out())
    if replay.shown:
        yield "*** SHOW DOWN ***"
    for player in replay.shown:
        yield f"{names[player]}: shows {_cards(replay.holes[player])} ({_holding(replay, player)})"
    for player, chips, pot in reversed(replay.awards):
        source = f"side pot-{pot}" if pot else "main pot" if replay.awards[-1][2] else "pot"
        yield f"{names[player]} collected {chips} from {source}"
    yield "*** SUMMARY ***"
    yield f"Total pot {replay.pot} | Rake 0"
    if replay.board:
        yield f"Board {_cards(replay.board)}"


def _outcome(replay: Replay, player: int) -> str:
    won = sum(chips for winner, chips, _ in replay.awards if winner == player)
    if player not in replay.shown:
        return f"collected ({won})" if won else "folded"
    return (
        f"showed {_cards(replay.holes[player])} and {f'won ({won})' if won else 'lost'} with {_holding(replay, player)}"
    )
