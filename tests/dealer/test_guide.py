import re

import pytest

from tests import needs
from tests.dealer.tables import source

GUIDE = (needs.ROOT / "docs/bots.md").read_text()
EXAMPLES = re.findall(r"(?s)```(python|js|cpp)\n(.*?)```", GUIDE)


@pytest.mark.parametrize(("language", "code"), EXAMPLES, ids=[language for language, _ in EXAMPLES])
def test_an_example_in_the_guide_plays_without_a_fault(play, language, code):
    match = play(source(code, f"bot.{language.replace('python', 'py')}"), "random", "maniac", hands=60)
    assert (match.faults, match.first.benched, len(match.hands)) == ({}, "", 60)
