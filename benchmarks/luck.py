"""How many times fewer hands `compare` needs than plain play, and how often its 95% interval holds the truth."""

import os
import statistics
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np

from dealer import comparison, house, local_match
from dealer.builds import Builds
from dealer.match import Seatings
from dealer.orders import Seat, Stint
from dealer.sources import Limits
from holdem import deck
from holdem.stakes import Stakes
from holdem.winrate import Z_95

HANDS = 30_000
DEALS_A_TRIAL, TRIALS = 2000, 4000  # a trial is a comparison of the default size


def run(size: float) -> None:
    (plan, runs), rng, gains = _play(int(size * HANDS)), np.random.default_rng(1), []
    for old, new in combinations(house.NAMES, 2):
        batches = list(comparison.batches(plan, runs[old], runs[new]))
        samples = np.array([gain for _, batch in batches for gain in batch])
        deals = [pairs for batch, _ in batches for pairs in batch]
        nets = np.array([[(p.old.net[p.player], p.new.net[p.player]) for p in pairs] for pairs in deals])
        # Plain play gives each bot deals of its own, so the variances of their hands add up.
        gains.append(nets.reshape(-1, 2).var(axis=0).sum() / (len(deals[0]) * samples.var()))
        # The deals that were played stand for all deals, so their mean is the truth.
        trials = rng.choice(samples, (TRIALS, DEALS_A_TRIAL))
        margins = Z_95 * trials.std(axis=1, ddof=1) / DEALS_A_TRIAL**0.5
        covered = np.mean(abs(trials.mean(axis=1) - samples.mean()) <= margins)
        luck = (nets[:, :, 1] - nets[:, :, 0]).mean(axis=1) - samples
        bias = luck.mean() / (luck.std() / len(luck) ** 0.5)
        print(f"{old:8}{new:8}{gains[-1]:5.1f} times fewer; covers {covered:.1%}; mean luck {bias:+.1f} s.e.")
    print(f"median: {statistics.median(gains):.1f} (target 2)")


def _play(hands: int) -> tuple[Stint, dict[str, Seatings]]:
    """Each house bot's side of a comparison. They all get the same deals, so any two can be compared."""
    with tempfile.TemporaryDirectory() as folder:
        programs = {name: Builds(Path(folder), Limits()).of_source(house.source(name), True) for name in house.NAMES}
        names = (house.NAMES[0], *comparison.OPPONENTS)
        seats = [Seat(str(index), programs[name], 20_000, str(index)) for index, name in enumerate(names)]
        plan = Stint(os.urandom(deck.KEY_BYTES), Stakes("nolimit", 50, 100), seats, 1, hands)
        return plan, {
            name: local_match.play(comparison.seatings(plan, program)[1], lambda _: None)
            for name, program in programs.items()
        }
