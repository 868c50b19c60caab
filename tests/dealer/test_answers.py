"""Every row of "What an answer does". The bot under test is the button heads-up: it owes 50 and may add 150 or more."""

import pytest

from dealer.client import Dealer
from holdem.stakes import Stakes
from tests.dealer.tables import source, stint


@pytest.mark.parametrize(
    ("answer", "move", "fault"),
    [
        ("-1", -1, None),
        ("50", 50, None),
        ("150", 150, None),
        ("10**5000", 19_950, None),
        ("float('inf')", 19_950, None),
        ("149", 50, None),
        ("150.9", 150, None),
        ("__import__('numpy').float32(200.5)", 200, None),
        ("__import__('numpy').int64(200)", 200, None),
        ("49", -1, "illegal"),
        ("0", -1, "illegal"),
        ("-7", -1, "illegal"),
        ("None", -1, "illegal"),
        ("'50'", -1, "illegal"),
        ("True", -1, "illegal"),
        ("float('nan')", -1, "illegal"),
        ("1 / 0", -1, "error"),
        ("__import__('sys').exit(3)", -1, "crash"),
        ("__import__('time').sleep(5) or 50", -1, "timeout"),
    ],
)
def test_an_answer(play, answer, move, fault):
    record = play(f"def bet(state): return {answer}", "caller").hands[0].record
    assert (record.moves[0], record.faults[:1]) == (move, [(0, fault)] if fault else [])


@pytest.mark.parametrize(("answer", "faults"), [("-1", {}), ("None", {"illegal": 4}), ("1 / 0", {"error": 4})])
def test_giving_up_when_checking_is_free_checks(play, answer, faults):
    match = play(f"def bet(state): return {answer}", "caller", button=1)
    assert (match.hands[0].record.moves, match.faults) == ([50, *[0] * 7], faults)


def test_too_much_calls_when_raising_is_not_allowed(play):
    match = play("def bet(state): return 10**6", "def bet(state): return 10**6", stacks=[20_000, 300], button=1)
    assert (match.hands[0].record.moves, match.faults) == ([250, 200], {})


def test_too_much_raises_the_pot_in_pot_limit(play):
    assert (
        play("def bet(s): return 10**6", "caller", stakes=Stakes("potlimit", 50, 100)).hands[0].record.moves[0] == 250
    )


def test_a_short_raise_leaves_a_note(play):
    assert "added 149, less than the least raise of 150: called" in play("def bet(s): return 149", "caller").log


def test_a_traceback_names_the_authors_files_and_the_bot_plays_on(play):
    bot = source(
        "import helpers\ndef bet(state):\n    return helpers.odds()", helpers_py="def odds():\n    return 1 / 0"
    )
    match = play(bot, "caller", hands=30)
    assert 'File "bot.py", line 3' in match.log
    assert "runner" not in match.log
    assert match.causes[0] == "ZeroDivisionError: division by zero (helpers.py, line 2)"
    assert not match.first.benched


def test_a_timeout_says_where_the_bot_was(play):
    match = play("def bet(state):\n    print('thinking')\n    while True: pass", "caller", clock_ms=200)
    assert "thinking" in match.log
    assert 'File "bot.py", line 3 in bet' in match.log


def test_a_crashed_bot_is_restarted_and_forgets(play):
    bot = """
        import os
        turns = 0
        def bet(state):
            global turns
            turns += 1
            print(turns)
            return os._exit(1) if turns == 3 else state.to_call
    """
    match = play(bot, "caller", hands=2)
    assert match.log.split() == list("12312312")
    assert match.causes == ["exited with status 1"] * 2


def test_three_crashes_in_a_row_bench_a_bot_which_then_costs_no_time(play):
    match = play("import os\ndef bet(state): os._exit(1)", "caller", hands=50)
    assert (match.faults, len(match.hands), match.first.decisions) == ({"crash": 3}, 50, 3)
    assert "3 timeouts or crashes in a row" in match.first.benched


@pytest.mark.parametrize(("every", "benched"), [(10, True), (12, False)])
def test_ten_crashes_in_a_hundred_hands_bench_a_bot(play, every, benched):
    bot = f"""
        import os
        def bet(state):
            return os._exit(1) if state.hand_number % {every} == 0 and not state.community_cards else state.to_call
    """
    assert bool(play(bot, "caller", hands=130).first.benched) == benched


def test_a_cash_stint_ends_when_a_bot_is_benched_or_broke(play):
    assert len(play("import os\ndef bet(s): os._exit(1)", "caller", hands=50, buy_in=20_000).hands) == 2
    match = play("def bet(state): return 10**6", "caller", hands=50, buy_in=20_000)
    assert sorted(outcome.stack for outcome in match.played.outcomes) == [0, 40_000]


def test_loading_is_not_on_the_clock(play):
    assert play("import time\ntime.sleep(0.6)\ndef bet(s): return s.to_call", "caller", clock_ms=300).faults == {}


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def bet(:", "SyntaxError: invalid syntax (bot.py, line 1)"),
        ("x = 1", "neither a function bet(state)"),
        ("import django", "the standard library and deuces, msgspec, numpy, pokerbot"),
        ("raise SystemExit('no model')", "exited with status 1, saying: no model"),
    ],
)
def test_a_bot_that_does_not_load_is_benched_with_the_cause(play, code, cause):
    assert cause in play(code, "caller", hands=0).first.benched


def test_printing_never_reaches_the_protocol_and_is_tagged_with_its_move(play):
    bot = """
        import os, sys
        def bet(state):
            os.write(1, b"-1\\n\\xff\\x00\\n")
            print("to stderr", file=sys.stderr)
            print("street", len(state.community_cards), end="")
            return state.to_call
    """
    match = play(bot, "caller", first_hand=7)
    assert match.faults == {}
    assert [(note.hand, note.move) for note in match.first.notes] == [(7, 0), (7, 3), (7, 5), (7, 7)]
    assert match.first.notes[1].text == "-1\n\ufffd\ufffd\nto stderr\nstreet 3\n"


def test_the_log_is_bounded_and_keeps_the_newest(play):
    match = play("def bet(s):\n print(s.hand_number, 'x' * 100)\n return s.to_call", "caller", hands=99, log_bytes=1000)
    assert len(match.log) < 1000
    assert match.first.notes[-1].hand == 99


def test_bots_live_from_stint_to_stint_and_remember(tmp_path):
    bot = "def bet(state, memory=None):\n print(memory)\n return state.to_call, (memory or 0) + 1"
    with Dealer() as dealer:
        logs = [dealer.play(stint(tmp_path, bot, "caller", first_hand=hand)).outcomes[0].notes for hand in (1, 2)]
    assert [note.text.strip() for notes in logs for note in notes] == ["None", *"1234567"]


def test_matching_a_short_blind_calls(play):
    match = play("def bet(s): return max(s.bet_money) - s.bet_money[s.index_to_action]", "caller", stacks=[1000, 80])
    assert (match.hands[0].record.moves, match.faults) == ([50], {})


def test_a_frequent_fault_does_not_push_a_rare_one_out_of_the_log(play):
    match = play("def bet(s): return 1 / 0 if s.hand_number == 1 else None", "caller", hands=100, log_bytes=0)
    assert match.causes[0].startswith("ZeroDivisionError")


def test_a_bot_that_has_spent_its_time_bank_checks_or_folds(play):
    match = play("import time\ndef bet(s): return time.sleep(0.05) or s.to_call", "caller", hands=500, time_bank=0.3)
    assert (match.faults, match.first.benched) == ({}, "its time bank of 0.3 s is spent")
    assert match.first.decisions < 100
