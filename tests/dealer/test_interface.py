"""What bots are told, in every language and style."""

import json

import pytest

from dealer import house, local
from dealer.starters import STARTERS
from holdem.cards import BOARD_SIZES, NAMES, spell
from holdem.stakes import Stakes
from tests import needs
from tests.dealer.tables import need_language, source

SAME = needs.ROOT / "tests/bots/same"

TELLERS = {
    "bot.py": """
        import json, pokerbot
        class Bot(pokerbot.PokerPlayer):
            def initialize(self):
                for name in pokerbot.events.EVENTS:
                    self.on(name, lambda table, *values, name=name: self.tell(name, table, values))
            def tell(self, name, table, values):
                shown = [" ".join("?" if c.facedown else f"{c.rank}{c.suit}" for c in v) if type(v) is list else v
                         for v in values if v is not None]
                print(name, *shown, "|", table.round, table.pot, self.chips_left)
                if name == "table:youOwe":
                    table.raise_by(100) if table.round == 1 else table.check()
    """,
    "bot.js": """
        class Bot extends PokerPlayer {
            initialize() {
                for (const name of ["table:newHand", "table:ante", "table:smallBlind", "table:bigBlind",
                    "hand:dealCards", "table:playerOwes", "table:youOwe", "hand:fold", "hand:check", "hand:call",
                    "hand:raise", "hand:show", "hand:win", "table:endHand"])
                    on(name, function (table, ...values) { this.tell(name, table, values) })
            }
            tell(name, table, values) {
                const shown = values.filter(v => v !== null)
                    .map(v => Array.isArray(v) ? v.map(c => c.facedown ? "?" : c.rank + c.suit).join(" ") : v)
                console.log(name, ...shown, "|", table.round, table.pot, this.chips_left)
                if (name == "table:youOwe") table.round == 1 ? table.raise(100) : table.check()
            }
        }
        new Bot
    """,
    "bot.cpp": """
        #include <iostream>
        using namespace std;
        void on_event(pokerbot::Table &table, const pokerbot::Event &event) {
            cout << event.name << (event.player.empty() ? "" : " ") << event.player;
            if (event.amount || event.name.find("Owe") != string::npos) cout << ' ' << event.amount;
            for (auto &card : event.cards)
                cout << ' ' << (card.facedown ? "?" : (card.rank > 10 ? string(1, card.rank) : to_string(card.rank))
                                                      + card.suit);
            cout << " | " << table.round << ' ' << table.pot << ' ' << table.chips_left << endl;
            if (event.name == "table:youOwe") table.round == 1 ? table.raise(100) : table.check();
        }
    """,
}


def spelled(cards):
    return " ".join(NAMES[card].upper().replace("T", "10") for card in cards)


@pytest.mark.parametrize("entry", TELLERS)
def test_a_listener_is_told_every_event_in_order_with_only_its_own_cards(play, entry):
    stakes = Stakes("nolimit", 50, 100, ante=5)
    folder = "def bet(state): return -1"
    match = play(source(TELLERS[entry], entry), folder, "caller", stakes=stakes, stacks=[1000, 1000, 205])
    hand = match.hands[0]
    (winner, won, _), *_ = hand.awards
    end = hand.record.finishing_stacks[0]
    assert match.log.splitlines() == [
        "table:newHand | 1 0 1000",
        "table:ante bot1 5 | 1 5 1000",
        "table:ante bot2 5 | 1 10 1000",
        "table:ante bot0 5 | 1 15 995",
        "table:smallBlind bot1 50 | 1 65 995",
        "table:bigBlind bot2 100 | 1 165 995",
        "hand:dealCards bot1 ? ? | 1 165 995",
        "hand:dealCards bot2 ? ? | 1 165 995",
        f"hand:dealCards bot0 {spelled(hand.holes[0])} | 1 165 995",
        "table:playerOwes bot0 100 | 1 165 995",
        "table:youOwe 100 | 1 165 995",
        "hand:raise bot0 100 | 1 365 795",
        "table:playerOwes bot1 150 | 1 365 795",
        "hand:fold bot1 | 1 365 795",
        "table:playerOwes bot2 100 | 1 365 795",
        "hand:call bot2 100 | 1 465 795",
        f"hand:show bot2 {spelled(hand.holes[2])} | 1 465 795",
        f"hand:show bot0 {spelled(hand.holes[0])} | 1 465 795",
        f"hand:dealCards {spelled(hand.board[:3])} | 2 465 795",
        f"hand:dealCards {spelled(hand.board[3:4])} | 3 465 795",
        f"hand:dealCards {spelled(hand.board[4:])} | 4 465 795",
        f"hand:win bot{winner} {won} | 4 465 {end}",
        f"table:endHand | 4 465 {end}",
    ]


@pytest.mark.parametrize("name", sorted(path.name for path in SAME.glob("*.*") if path.name != "state.py"))
def test_one_strategy_plays_identical_hands_in_every_language_and_style(play, name):
    need_language(name)

    def hands(path):
        stakes = Stakes("nolimit", 50, 100, ante=5)
        match = play(local.read(str(path)), "random", "maniac", hands=300, stakes=stakes, stacks=[3000, 900, 9000])
        assert match.faults == {}
        return [(hand.record.cards, hand.record.moves) for hand in match.hands]

    assert hands(SAME / name) == hands(SAME / "state.py")


def test_the_state_after_a_fold_and_a_short_all_in(play):
    bot = """
        import json, msgspec
        def bet(state):
            print(json.dumps(msgspec.structs.asdict(state), default=msgspec.structs.asdict))
            return state.to_call
    """
    raiser = "def bet(state): return 400"
    match = play(bot, "def bet(s): return -1", raiser, "caller", stacks=[1000, 1000, 2000, 250], button=2, first_hand=9)
    first, second, *_ = map(json.loads, match.log.splitlines())
    assert first["pots"] == [
        {"value": 600, "players": ["bot0", "bot2", "bot3"]},
        {"value": 150, "players": ["bot0", "bot2"]},
    ]
    assert first | {"pots": None} == {
        "index_to_action": 0,
        "index_of_small_blind": 3,
        "players": ["bot0", "bot1", "bot2", "bot3"],
        "player_cards": [NAMES[card].lower() for card in match.hands[0].holes[0]],
        "held_money": [900, 1000, 1600, 0],
        "bet_money": [100, -1, 400, 250],
        "community_cards": [],
        "pots": None,
        "small_blind": 50,
        "big_blind": 100,
        "to_call": 300,
        "min_raise": 600,
        "max_raise": 900,
        "hand_number": 9,
        "limit": "nolimit",
        "ante": 0,
    }
    assert (second["bet_money"], len(second["community_cards"])) == ([0, -1, 0, 0], 3)


OLD_BOTS = [
    source(
        """
        import helpers, holdem
        class Pot:
            value: int
        class GameState:
            pots: list[Pot]
        def bet(state: GameState) -> int:
            owed = helpers.owed(state)
            state.players.clear(), state.held_money.reverse(), state.pots.pop()
            state.note = holdem.NOTE
            print(state)
            return owed
        if __name__ == "__main__":
            raise SystemExit
        """,
        helpers_py="def owed(s): return max(s.bet_money) - s.bet_money[s.index_to_action]",
        holdem_py="NOTE = 1",
    ),
    lambda: source(
        """
        #include <bits/stdc++.h>
        #include "helpers.h"
        using namespace std;
        struct Card { char c; };
        struct Pot { vector<string> players; int value; };
        class GameState {
          public:
            size_t index_of_small_blind, index_to_action;
            vector<string> players, player_cards, community_cards;
            vector<int> held_money, bet_money;
            vector<Pot> pots;
            int small_blind, big_blind;
        };
        int bet(GameState &state) {
            cout << state.pots[0].players[1];
            printf(" %d", state.pots[0].value);
            int owed = largest(state.bet_money) - state.bet_money[state.index_to_action];
            state.players.clear();
            return owed;
        }
        int main() { return 1; }
        """,
        "bot.cpp",
        helpers_h="#include <vector>\nint largest(std::vector<int>);",
        helpers_cpp='#include "helpers.h"\nint largest(std::vector<int> v) { return v[0] > v[1] ? v[0] : v[1]; }',
    ),
    lambda: source(
        "const { owed } = require('./helpers'); exports.bet = (s) => { process.stdout.write('x'); return owed(s) }",
        "bot.js",
        helpers_js="exports.owed = (s) => Math.max(...s.bet_money) - s.bet_money[s.index_to_action]",
    ),
    lambda: source(
        '// struct GameState {};\nint twice(int);\nint bet(GameState &s) { puts("x"); return twice(s.to_call) / 2; }',
        "main.cpp",
        runner_hpp="oops",
        twice_c="int twice(int n) { return 2 * n; }",
        test_cpp='#include "main.cpp"',
        old_cpp="int bet(GameState &state) {\n  return 0;\n}",
    ),
    source("def bet(state, *, memory=None):\n    print(memory)\n    return state.to_call, 1"),
    source("def bet(*given):\n    print(given[1:])\n    return given[0].to_call, 1"),
    source(
        "import sqlite3\nprint(sqlite3.connect('t.db').execute('pragma user_version'))\nbet = lambda s: s.to_call",
        t_db="",
    ),
    lambda: source(
        "async function bet(s) { console.log(await require('fs').promises.readdir('.')); return s.to_call }", "bot.js"
    ),
    lambda: source("const bet = (state) => { console.log(state); return state.to_call }", "my bot.js"),
    lambda: source("module.exports = function (state) { console.error('x'); return state.to_call }", "bot.js"),
    lambda: source("export function bet(state) { console.log('x'); return state.to_call }", "bot.js"),
]


@pytest.mark.parametrize("bot", OLD_BOTS)
def test_bots_as_people_write_them_run_unchanged(play, bot):
    match = play(bot() if callable(bot) else bot, "caller", hands=4)
    assert (match.faults, match.first.benched) == ({}, "")
    assert [hand.record.moves for hand in match.hands] == [[50, *[0] * 7]] * 4
    assert match.log


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (
            "bot.py",
            "import random, numpy.random as r\nprint(random.random(), r.rand(), r.default_rng().random(), {*'abcdef'})"
            "\ndef bet(state): return -1",
        ),
        ("bot.js", "console.log(Math.random()); function bet() { return -1 }"),
        (
            "bot.cpp",
            "#include <random>\nstd::mt19937 g(std::random_device{}());\n"
            'int bet(GameState &) { printf("%d %lu", rand(), g()); return -1; }',
        ),
    ],
)
def test_random_generators_follow_the_seed(play, entry, code):
    first, again, other = (play(source(code, entry), "caller", key=key).log for key in (b"a", b"a", b"b"))
    assert first == again
    assert all(ours != theirs for ours, theirs in zip(first.split()[:3], other.split(), strict=False))


@pytest.mark.parametrize(
    ("entry", "code", "cause"),
    [
        ("bot.js", "function bet(state) {\n  return state.no.such }", "reading 'such') (bot.js, line 2)"),
        ("bot.cpp", '#include <stdexcept>\nint bet(GameState &) { throw std::runtime_error("oops"); }', "oops"),
    ],
)
def test_throwing_is_an_error_in_every_language(play, entry, code, cause):
    match = play(source(code, entry), "caller")
    assert match.faults == {"error": 1}
    assert match.causes[0].endswith(cause)


def test_the_kit_ranks_hands_and_estimates_equity_in_the_sandbox(play):
    bot = """
        import deuces, pokerbot as kit
        print(kit.hand_rank("as ks qs js ts".split()), kit.hand_name("2c 2d 5h 5s 9c".split()))
        print(kit.equity(["as", "ks"], ["qs", "js", "ts"], opponents=3))
        def bet(state): return -1
    """
    assert play(bot, "caller").log == "1 two pair\n1.0\n"


def test_random_bets_every_size_and_goes_all_in(play):
    hands = play("random", "caller", hands=1500).hands
    sizes = {chips for hand in hands for kind, _, chips, *_ in hand.hand.actions if kind == "raise"}
    assert len(sizes) > 300
    assert any(hand.hand.has_all_in for hand in hands)


@pytest.mark.parametrize("rival", [name for name in house.NAMES if name != "equity"])
def test_equity_beats_the_other_house_bots(play, rival):
    match = play("equity", rival, hands=1500)
    assert match.first.tally.counts["net"] > 0
    assert not any(count for outcome in match.played.outcomes for count in outcome.faults.values())


def test_the_javascript_event_starter_does_what_it_says(play):
    need_language("bot.js")
    seen = set()
    for hand in play(STARTERS["js-events"].source(), "def bet(s): return s.to_call or 100", hands=1500).hands:
        street = 0
        for kind, player, chips, owed, least_raise in hand.hand.actions:
            if kind == "street":
                street = player
            elif player == 0 and least_raise is not None:
                if "As" in spell(hand.board[: BOARD_SIZES[street]]):
                    seen.add(expected := "fold" if owed else "check")
                elif spell(hand.holes[0])[::2] == "77":
                    seen.add(expected := "raise")
                    assert chips - owed == 300
                else:
                    seen.add(expected := "call" if owed else "check")
                assert kind == expected
    assert seen == {"fold", "check", "call", "raise"}


def test_a_syntax_error_in_a_module_names_its_line(play):
    benched = play(source("export function bet(state) {\n  return 1 +;\n}", "bot.js"), "caller").first.benched
    assert "bot.js:2 SyntaxError" in benched
