"""`pokersite replay`, on a file of its own. tests/site/test_histories.py feeds it the site's."""

import subprocess

import pytest
from msgspec import json

from dealer.recordings import Decision, Header, Retelling
from harness.site import POKERSITE
from pokersite.commands.replay import MOST_SHOWN
from tests.holdem.hands import random_replay

LAST = MOST_SHOWN + 5
THROWER = "def bet(state): raise KeyError(state.hand_number)"


@pytest.fixture
def replay(tmp_path, needs_sandbox):
    """Runs a bot on hands in which the site's bot threw at every decision."""
    hand = random_replay(1)
    retelling = Retelling(hand, list("abcdefghij"[: len(hand.net)]))
    state = retelling.state_of(next(retelling.turns())[1])
    lines = [json.encode(Header("a", "00" * 32, LAST, from_the_start=True))]
    for state.hand_number in range(1, LAST + 1):
        lines.append(json.encode(Decision([], state, -1 if state.to_call else 0, "error")))
    (tmp_path / "told.jsonl").write_bytes(b"\n".join(lines))

    def run(code, *options):
        (tmp_path / "mine.py").write_text(code)
        command = [*POKERSITE, "replay", "told.jsonl", "mine.py", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_debugging_passes_the_errors_of_earlier_hands_to_stop_in_the_one_asked_for(replay):
    assert replay(THROWER, "--debug").stderr.splitlines()[-1] == f"KeyError: {LAST}"


def test_only_the_hand_asked_for_lists_a_fault_that_is_unchanged(replay):
    listed = [line for line in replay(THROWER).stdout.splitlines() if line.startswith("hand ")]
    assert [line.partition(",")[0] for line in listed] == [f"hand {LAST}"]


def test_a_list_of_differences_that_is_cut_short_says_so(replay):
    *listed, total, note = replay("def bet(state): return state.to_call", "--debug").stdout.splitlines()
    assert (len(listed), total) == (MOST_SHOWN + 1, f"{LAST} of {LAST} answers differ.")
    assert note == f"The first {MOST_SHOWN} are listed, and those in hand {LAST}."
