"""Killing the site in the middle of its events."""

import signal
from functools import partial

from harness.site import until
from tests.live import sites

# One bot thinks on and on in hand 3, which is a match's second leg, so the kill always finds hands in play.
BOT = """import time
def bet(s):
    if (INDEX, s.hand_number) == (0, 3):
        time.sleep(60)
    return s.max_raise if s.hand_number > 3 else s.to_call"""
ENTRANTS, STACK = 9, 1000
EVENTS = f"""
from harness.seeding import event, players, tables
tables(0)
field = players({ENTRANTS}, {BOT!r}, sits=False)
event(field, format="freezeout", stack={STACK}, blinds="5/10", pace=None, buy_in=100, clock=30_000)
event(field[:3], leg_hands=2, time_bank=10**6, buy_in=100, clock=30_000)"""


def test_sigkill_in_the_middle_of_either_format_loses_no_chip_and_counts_no_match_twice(tmp_path):
    site = sites.new_site(tmp_path)
    query = partial(sites.query, site)

    def is_stalled():
        first = query("SELECT min(version_id) FROM tournaments_entry")[0][0]
        in_second_leg = query(
            f"SELECT 1 FROM tournaments_match WHERE progress = 2 AND CAST(versions AS text) LIKE '[{first},%'"
        )
        return in_second_leg and query("SELECT 1 FROM tournaments_event WHERE rounds = 2")

    with site:
        site.shell(EVENTS)
        until(is_stalled)
        site.stop(signal.SIGKILL)
        assert query("SELECT state FROM tournaments_event") == [("running",)] * 2
        assert query("SELECT sum(stack) FROM tables_seat") == [(ENTRANTS * STACK,)]
        for table in ("event", "match"):
            query(f"UPDATE tournaments_{table} SET clock = 200")  # so that the bot runs out of time at once
        site.start()
        until(lambda: query("SELECT state FROM tournaments_event") == [("finished",)] * 2)

        assert query("SELECT max(attempt) FROM tournaments_event") == [(2,)]
        assert query("SELECT max(attempt) FROM tournaments_match") == [(2,)]
        assert query("SELECT hands FROM histories_game WHERE duplicate") == [(4,)] * 3
        nets = """SELECT sum(net) FROM histories_summary JOIN histories_game game ON game.id = game_id
            WHERE NOT duplicate GROUP BY player_id ORDER BY 1"""
        assert query(nets) == [(-STACK,)] * (ENTRANTS - 1) + [((ENTRANTS - 1) * STACK,)]
        assert query("SELECT sum(prize) FROM tournaments_entry GROUP BY event_id ORDER BY event_id") == [
            (ENTRANTS * 100,),
            (300,),
        ]
        assert (audit := site.run("audit")).returncode == 0, audit.stdout
