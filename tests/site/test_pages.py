"""What the pages tell an author."""

import re

from histories import charts, logs
from pokersite import formatting
from tests.site import room


def test_the_second_step_is_ticked_only_once_a_version_has_passed(alice):
    def ticks():
        return room.body(room.browser(alice).get("/dashboard/")).count('<li class="done">')

    room.submit(alice, "def bet(")
    assert ticks() == 1
    room.player(alice)
    assert ticks() == 2


def test_the_log_has_the_newest_hand_first_and_each_hand_in_order(alice, bob):
    table = room.table()
    bot = room.player(alice, "def bet(s):\n    print(len(s.community_cards))\n    return s.to_call")
    room.player(bob), room.settle(), room.run(table, 2)
    lines = logs.lines(list(logs.printouts(player=bot).order_by("-pk")))
    assert [(line.hand, line.text) for line in lines] == [(2, "0\n3\n4\n5"), (1, "0\n3\n4\n5")]


def test_versions_too_close_on_the_graph_keep_their_lines_and_the_newest_name():
    marks = charts.version_marks([(0, 1), (50, 2), (51, 3), (52, 4)])
    assert marks == [("0.00", "v1"), ("50.00", ""), ("51.00", ""), ("52.00", "v4")]


def test_the_projector_gives_the_public_address(settings):
    settings.SITE_URL = "https://poker.example.org"
    assert re.search(
        r"Enter your bot at <strong>poker.example.org<", room.body(room.browser().get("/watch/projector/"))
    )


def test_quoted_words_become_code_and_the_rest_stays_text():
    assert formatting.code_spans("<b> `<i>`.") == "&lt;b&gt; <code>&lt;i&gt;</code>."
