import io
import random
import tomllib

import pokerkit
import pytest

from holdem.phh import read as reader
from holdem.phh.read import MalformedError
from holdem.phh.verify import verify
from holdem.phh.write import write
from holdem.stakes import Stakes
from tests import needs
from tests.holdem.hands import random_replay

CORNERS = (needs.ROOT / "tests/data/corners.phhs").read_text()
HAND = """
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [100, 100]
actions = ['d dh p1 AsAh', 'd dh p2 QsQh', 'p2 cbr 100', 'p1 cc', 'd db Kc9d4c', 'd db 3d', 'd db 8h']
finishing_stacks = [200, 0]
"""


def read(text):
    return list(reader.read(io.StringIO(text)))


@pytest.mark.parametrize("history", read(CORNERS), ids=lambda history: history.name)
def test_rule_corner(history):
    expected, verdict = tomllib.loads(CORNERS)[history.name], verify(history)
    if expected.get("_illegal_last_action"):
        assert (verdict.ok, verdict.action_index) == (False, len(expected["actions"]) - 1)
    else:
        assert (verdict.ok, verdict.finishing_stacks) == (True, expected["finishing_stacks"])


@pytest.mark.parametrize(("name", "count"), [("pluribus", 5000), ("wsop", 19), ("acpc", 2000)])
def test_real_hands_replay_to_their_recorded_results(name, count):
    verdicts = [verify(history) for history in read(needs.shared(f"hands/{name}.phhs").read_text())]
    assert [verdict for verdict in verdicts if not verdict.ok] == []
    assert len(verdicts) == count


def test_what_we_write_verifies_with_hidden_cards_left_out():
    for seed in range(1500):
        replay = random_replay(seed)
        text = write(replay, "abcdefghij", seed, replay.shown)
        assert verify(read(text)[0]).ok, text
        assert text.count("????") == len(replay.net) - len(replay.shown)


def test_pokerkit_reaches_the_same_stacks():
    def deep(rng):  # equal stacks and even pots keep clear of the corners where pokerkit has other rules
        return Stakes("nolimit", 60, 120, ante=rng.choice([0, 60])), [60_000] * rng.randint(2, 6), 1

    for seed in range(150):
        text = write(random_replay(seed, deep), "abcdef", 1, range(10))
        (history,) = pokerkit.HandHistory.load_all(io.BytesIO(text.encode()))
        *_, state = history
        assert state.stacks == pytest.approx(history.finishing_stacks, abs=3), text


def test_any_name_stays_text():
    replay = random_replay(1)
    names = [f'o\'brien "é"\n{index}' for index in range(len(replay.net))]
    assert sorted(tomllib.loads(write(replay, names, 1, []))["1"]["players"]) == names


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("'p2 cbr 100'", "'p1 cbr 100'", "it is p2's turn"),
        ("cbr 100", "cbr 101", "at most 100"),
        ("'p1 cc', ", "", "p1 has yet to act"),
        ("3d", "As", "As is dealt twice"),
        (", 'd db 8h'", "", "stops before the board"),
        ("'d db 3d'", "'p1 sm KsKh'", "other than the two dealt"),
        ("QsQh", "????", "unknown cards"),
        ("[200, 0]", "[199, 1]", "the rules give [200, 0]"),
        ("[200, 0]", "[nan, 0]", "the rules give [200, 0]"),
    ],
)
def test_an_illegal_hand_says_why(old, new, error):
    verdict = verify(read(HAND.replace(old, new))[0])
    assert not verdict.ok
    assert error in verdict.error


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("'NT'", "'PO'", "not Texas hold'em"),
        ("'NT'", "NT", "not valid TOML"),
        ("starting_stacks", "stacks", "starting_stacks"),
        ("[100, 100]", "[100.5, 100]", "whole number"),
        ("[0, 0]", "[0]", "antes has 1 entries"),
        ("p1 cc", "p3 cc", "not in the hand"),
        ("p1 cc", "p1 dance", "not a hold'em action"),
        ("AsAh", "AsXh", "'xh' is not a card"),
    ],
)
def test_a_malformed_hand_says_why(old, new, error):
    with pytest.raises(MalformedError, match=error):
        read(HAND.replace(old, new))


def test_letter_case_spacing_and_comments_change_nothing():
    assert verify(read(HAND.replace("AsAh", "ASah").replace("'p1 cc'", "'# tank', ' P1  CC # call'"))[0]).ok


def test_damaged_text_is_refused_or_judged_but_never_crashes():
    rng, outcomes = random.Random(5), set()
    for _ in range(4000):
        text = list(HAND)
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(["", *"0123456789pdfc?-. ,'[]AK", "e9", "inf"])
        try:
            outcomes.update(verify(history).ok for history in read("".join(text)))
        except MalformedError:
            outcomes.add("malformed")
    assert outcomes == {True, False, "malformed"}


def test_a_long_file_is_read_in_parts_and_an_error_keeps_its_line():
    text = "".join(f"[{number}]{HAND}" for number in range(2000))
    assert [history.name for history in read(text)] == list(map(str, range(2000)))
    histories = reader.read(io.StringIO(text + "oops"))
    assert next(histories).name == "0"
    with pytest.raises(MalformedError, match="at line 16001"):
        list(histories)
