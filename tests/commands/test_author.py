"""The commands that an author runs, as processes."""

import json
import os
import re
import signal
import subprocess
import sys
import textwrap
import tomllib
from functools import partial

import psutil
import pytest

from harness.site import POKERSITE, alive, until
from tests import needs
from tests.dealer.tables import need_language
from tests.site.room import CALLER

CORNERS = str(needs.ROOT / "tests/data/corners.phhs")


@pytest.fixture
def run(tmp_path, needs_sandbox):
    def command(*arguments, program=POKERSITE, **files):
        for name, text in files.items():
            (path := tmp_path / name.replace("__", "/").replace("_", ".")).parent.mkdir(exist_ok=True)
            path.write_text(textwrap.dedent(text))
        environment = os.environ | {"POKERSITE_DATA": str(tmp_path / "data")}
        done = subprocess.run([*program, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert not (tmp_path / "data").exists()
        return done

    return command


def test_play_prints_json_in_the_order_given(run):
    result = json.loads(
        run("play", "alice.py", "house:random", "alice.py", "--json", "--hands", "300", alice_py=CALLER).stdout
    )
    assert list(result) == ["hands", "decisions", "seconds", "sandboxed", "players"]
    assert (result["hands"], result["sandboxed"], sum(player["net"] for player in result["players"])) == (300, True, 0)
    assert [player["name"] for player in result["players"]] == ["alice", "random", "alice-2"]
    alice = result["players"][0]
    assert alice["ci95"][0] < alice["bb_per_100"] == pytest.approx(alice["net"] / 300, abs=1e-3)
    assert alice["faults"] == {"timeout": 0, "crash": 0, "error": 0, "illegal": 0}


def test_play_prints_a_table_and_a_failing_bots_traceback(run):
    done = run(
        "play",
        "oops.py",
        "house:caller",
        "--hands",
        "10",
        oops_py="def bet(state):\n    print('\\x1b[2J')\n    return state.nope",
    )
    assert re.search(r"oops +[-+]\d.* to .* \d+ error", done.stdout)
    assert 'File "oops.py", line 3, in bet' in done.stderr
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize("limit", ["nolimit", "potlimit", "limit"])
def test_a_seed_repeats_a_match_whose_hands_verify(run, tmp_path, limit):
    bots = ["house:random", "house:maniac", "house:random", "--stack", "500,900,2000", "--ante", "10", "--hands", "200"]
    texts = []
    for seed in ("one", "one", "two"):
        run("play", *bots, "--limit", limit, "--seed", seed, "--out", "hands.phhs")
        texts.append((tmp_path / "hands.phhs").read_text())
    assert texts[0] == texts[1] != texts[2]
    assert run("verify", "hands.phhs").stdout.startswith("200 of 200 hands")


def test_duplicate_plays_each_deal_from_every_seat_with_fresh_bots(run, tmp_path):
    counter = "turns = []\ndef bet(state):\n turns.append(1)\n print(len(turns))\n return state.to_call"
    done = run(
        "play",
        "a.py",
        "a.py",
        "a.py",
        "--duplicate",
        "--hands",
        "30",
        "--json",
        "--out",
        "h.phhs",
        "--logs",
        "logs",
        a_py=counter,
    )
    assert [(player["net"], player["ci95"]) for player in json.loads(done.stdout)["players"]] == [(0, [0, 0])] * 3
    hands = [hand for hand in tomllib.loads((tmp_path / "h.phhs").read_text()).values() if hand["hand"] % 10 == 4]
    assert (len({str(hand["actions"]) for hand in hands}), len({hand["players"][0] for hand in hands})) == (1, 3)
    assert re.findall(r"hand (\d+): 1\n", (tmp_path / "logs/a.log").read_text()) == ["1", "11", "21"]


def test_a_file_brings_what_it_imports_and_a_folder_brings_all_but_a_rival(run):
    peek = "import os, helpers\nraise ValueError(sorted(os.listdir()))"
    files = {"mine_py": peek, "helpers_py": "import more", "more_py": "", "rival_py": CALLER, "secret_txt": ""}
    assert "['helpers.py', 'mine.py', 'more.py']" in run("play", "mine.py", "rival.py", **files).stderr
    files = {"b__bot_py": peek, "b__helpers_py": "", "b__data_txt": "", "b__rival_py": CALLER}
    assert "['bot.py', 'data.txt', 'helpers.py']" in run("play", "b", "b/rival.py", **files).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play nobody.py house:caller", "nobody.py: there is no such file"),
        ("play caller house:caller", "the house bot is house:caller"),
        ("play house:shark house:caller", "there are caller, random"),
        ("play broken.py house:caller", "broken.py: does not load: SyntaxError"),
        ("play notes.txt house:caller", "must end in .py"),
        ("play . house:caller", "there is no bot.py"),
        ("play house:caller", "needs 2 to 10 bots"),
        ("play house:caller house:caller --hands 0", "--hands"),
        ("play house:caller house:caller --blinds 0.5/1", "not a whole number"),
        ("play house:caller house:caller --blinds 100/50", "below the small blind"),
        ("play house:caller house:caller --stack 1,2,3", "3 stacks for 2 bots"),
        ("play house:caller house:caller --limit omaha", "--limit"),
        ("play house:caller house:caller --out no/where.phhs", "cannot be written"),
        ("verify nothing.phhs", "No such file"),
        ("verify notes.txt", "not valid TOML"),
        ("replay notes.txt broken.py", "not a replay file"),
        ("new broken.py", "broken.py"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, arguments, cause):
    done = run(*arguments.split(), broken_py="def bet(:", notes_txt="hello there")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_verify_prints_a_line_a_hand(run):
    done = run("verify", CORNERS, "--json")
    assert done.returncode == 1
    assert done.stdout.splitlines()[:2] == [
        '{"hand": "1", "ok": true, "finishing_stacks": [100, 190, 155]}',
        '{"hand": "2", "ok": false, "action_index": 4, "error": "p1 must raise to at least 50"}',
    ]


def test_they_start_without_django_or_celery_and_manage_py_is_the_same(run):
    done = run(
        "play",
        "house:caller",
        "house:caller",
        "--hands",
        "1",
        program=[sys.executable, "-Ximporttime", needs.ROOT / "manage.py"],
    )
    assert done.returncode == 0
    assert not re.search("django|celery|numpy", done.stderr)


def test_without_a_sandbox_only_house_bots_and_trusted_files_run(run, tmp_path):
    def without_landlock(*arguments):
        # The kernel answers as one that was built without it.
        script = "import errno, os, sys, pyseccomp as s\nf = s.SyscallFilter(s.ALLOW)\n"
        script += "f.add_rule(s.ERRNO(errno.ENOSYS), 444)\nf.load()\nos.execv(sys.argv[1], sys.argv[1:])"
        return run(*POKERSITE, "play", "--hands", "5", *arguments, program=[sys.executable, "-c", script], mine_py=mine)

    mine = f"open({str(tmp_path / 'ran')!r}, 'w')\n{CALLER}"
    assert "NOT sandboxed" in without_landlock("house:caller", "house:tight").stdout
    refused = without_landlock("mine.py", "house:tight")
    assert (refused.returncode, "--trust" in refused.stderr, (tmp_path / "ran").exists()) == (2, True, False)
    assert run("play", "mine.py", "house:tight", "--trust").returncode == 2  # where there is one, it is used
    assert (without_landlock("mine.py", "house:tight", "--trust").returncode, (tmp_path / "ran").exists()) == (0, True)


@pytest.mark.parametrize("by", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("bot", ["loops.py", "never_compiles.cpp"])
def test_no_process_outlives_play(needs_sandbox, by, bot):
    need_language(bot)
    command = [*POKERSITE, "play", needs.ROOT / "tests/bots/hostile" / bot, "house:caller", "--clock", "600000"]
    # A shell's background job ignores SIGINT, and hands that down.
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal) as play:
        try:
            children = until(lambda: len(found := psutil.Process(play.pid).children(recursive=True)) > 2 and found)
            play.send_signal(by)
            assert play.communicate(timeout=30)[1] == ""
        finally:
            play.kill()
    until(lambda: not alive(children), seconds=20)


@pytest.mark.parametrize("language", ["python", "cpp", "js"])
def test_new_writes_a_starter_that_plays_and_overwrites_nothing(run, language):
    need_language(f"bot.{language}")
    run("new", "mine", "--language", language)
    assert re.search(r"mine .* none", run("play", "mine", "house:random", "--hands", "50").stdout)
    assert "exists already" in run("new", "mine").stderr


def test_compare_says_which_is_better_and_where_they_differ(run):
    files = {"old_py": "def bet(s): return -1", "new_py": CALLER}
    said = run(
        "compare", "old.py", "new.py", "--against", "house:caller", "--hands", "1000", "--seed", "1", **files
    ).stdout
    assert said.startswith("new.py is better than old.py.")
    assert re.search(r"fold +call 50", said)
    result = json.loads(
        run(
            "compare", "new.py", "old.py", "--against", "house:caller", "--hands", "1000", "--seed", "1", "--json"
        ).stdout
    )
    assert (result["answer"], result["deals"], result["differing_hands"]) == ("worse", 500, 500)
    assert result["ci95"][0] < -25 < result["ci95"][1]  # it gives up half a big blind in every other hand
