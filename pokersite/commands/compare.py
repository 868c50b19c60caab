"""Play two bots on the same deals against the same opponents, and say whether NEW is better than OLD."""

import argparse
from itertools import chain

from dealer import comparison
from dealer.comparison import Comparison
from dealer.local import HOUSE_PREFIX
from dealer.match import Seatings
from dealer.scores import Score, Scores
from pokersite.commands import Parser, matches, results
from pokersite.commands.output import one_line

FORKS_SHOWN = 10


def add_arguments(parser: Parser) -> None:
    parser.add_argument("old", metavar="OLD", help=matches.BOT_HELP)
    parser.add_argument("new", metavar="NEW")
    house = [HOUSE_PREFIX + name for name in comparison.OPPONENTS]
    parser.add_argument("--against", nargs="+", default=house, metavar="BOT", help=f"default: {' '.join(house)}")
    matches.add_match_options(parser, hands=6000)


def run(options: argparse.Namespace) -> int:
    arguments = [options.new, options.old, *options.against]
    with matches.programs(arguments, options.trust) as built:
        plan = matches.plan(options, arguments[1:], built[1:])
        seatings = list(chain(*comparison.seatings(plan, built[0])))
        with matches.playing(seatings, dict(zip(built, arguments, strict=True))) as played:
            old, new = played[: len(plan.seats)], played[len(plan.seats) :]
    result = comparison.compare(plan, old, new)
    hands = result.difference.samples * len(plan.seats)
    print(_as_json(result, hands) if options.json else _as_text(result, hands, options))
    results.print_faults([_own_score(old, options.old), _own_score(new, options.new)])
    return 0


def _own_score(played: Seatings, name: str) -> Score:
    score = next(iter(Scores(played).values()))
    score.name = name
    return score


def _as_json(result: Comparison, hands: int) -> str:
    figures = {"answer": result.answer, "hands": hands, "deals": result.difference.samples}
    differences = {"differing_hands": result.forked_hands, "largest_differences": result.forks}
    return one_line(figures | results.rate_as_json(result.difference) | differences)


def _as_text(result: Comparison, hands: int, options: argparse.Namespace) -> str:
    verdict = (
        f"{options.new} is {result.answer} than {options.old}."
        if result.answer in ("better", "worse")
        else "Can't tell yet."
    )
    difference, interval = results.rate_as_text(result.difference)
    lines = [
        verdict,
        f"It gains {difference} bb/100 (95% interval: {interval}), over {hands:,} hands each.",
        f"They chose differently in {result.forked_hands:,} hands.",
    ]
    if result.forks:
        rows = [(f"{f.hand:,}", f.cards, f.board, f.old, f.new, f"{f.gain:+,.1f}") for f in result.forks[:FORKS_SHOWN]]
        lines += ["", results.columns([("Hand", "Cards", "Board", "Old", "New", "Gain in big blinds"), *rows])]
    return "\n".join(lines)
