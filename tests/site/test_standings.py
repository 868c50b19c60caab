"""A large round robin's pages, from match rows that were never played."""

import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from harness import seeding
from tests.site import events, room
from tournaments import organising, results
from tournaments.models import Match


def played_out(entrants, prefix="user"):
    """The later an entrant was made, the stronger it is."""
    event = events.start(seeding.players(entrants, prefix=prefix), leg_hands=50)
    rows = list(event.matches.all())
    for row in rows:
        row.status, row.finished = Match.Status.DONE, timezone.now()
        row.won, row.variance = 10 * (row.versions[0] - row.versions[1]), random.choice([1, 40])
    event.matches.all().delete()
    Match.objects.bulk_create(rows)
    return event


@pytest.mark.parametrize("page", ["", "cross-table/", "results.csv"])
def test_the_number_of_queries_does_not_grow_with_the_field(page):
    counts = []
    for entrants in (3, 30):
        event = played_out(entrants, f"of{entrants}-")
        with CaptureQueriesContext(connection) as queries:
            assert f"of{entrants}-2" in room.browser().get(event.get_absolute_url() + page).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_each_cell_has_its_own_match_and_the_disqualified_drop_out():
    event = played_out(4)
    organising.disqualify(event.entries.get(player__name="user1"), "No")
    event.matches.update(variance=40)
    assert [(str(row.entry.player), row.bankroll.won) for row in results.rows(event)] == [
        ("user3", 40),
        ("user2", 10),
        ("user0", -50),
    ]
    text = room.browser().get(f"/tournaments/{event.pk}/cross-table/").text
    cells = re.findall(r'class="(\w+)" href="/matches/(\d+)/">(.*?)<', text)
    assert [(shade, rate) for shade, _, rate in cells[:4]] == [
        ("quiet", "+10"),
        ("gain", "+30"),
        ("quiet", "-10"),
        ("gain", "+20"),
    ]
    assert [str(version.player) for version in Match.objects.get(pk=cells[1][1]).lineup()] == ["user0", "user3"]
