"""Make the small site that every later release must open whole (tests/production/test_releases.py).

python -m harness.keepsake tests/data/releases/0.1.zip
"""

import json
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from harness.author import Author
from harness.site import Site, until

BOT = """import random
def bet(state):
    print("thinking")
    assert state.hand_number != 7
    return random.choice([-1, state.to_call, state.to_call, state.max_raise])
"""
PLAY = f"""
from harness.seeding import event, players, tables
from tournaments import trials
tables(1, pace=600, house_minimum=3)
field, mine = players(3, {BOT!r}, sits=False), Player.objects.get(owner__username="author0")
event(field, leg_hands=10, added_prize=100), event(field, format="freezeout", stack=500, pace=None, added_prize=100)
trials.request_game(mine.owner, [mine, Player.objects.get(name="tight")], 20, duplicate=True)
trials.request_comparison(mine.owner, mine.current, hands=30)
"""
IS_PLAYED = """
waiting = Match.objects.filter(status="waiting") or Event.objects.exclude(state="finished")
print(not waiting and Game.objects.filter(kind="cash", hands__gt=30).exists() or "")
"""
# With a roll-up, and with nothing that tells of the machine or lets anyone in.
TIDY = """
from datetime import timedelta
from django.db.models import F
from histories import rollups
from tournaments import organising
organising.open_cards(Event.objects.first())
Summary.objects.update(day=F("day") - timedelta(days=2)), Sitting.objects.update(day=F("day") - timedelta(days=2))
rollups.roll_up()
Session.objects.all().delete(), Worker.objects.all().delete(), DiskSample.objects.all().delete()
SshKey.objects.update(name="laptop")
"""
# What is asked of the site, and must get the same answer ever after.
QUESTIONS = """
import json
from histories import hands
from histories.selection import Selection
from histories.statistics import Report, summaries
from submissions import code
from tournaments import results
def replayed(hand):
    return [hand.block.names, hand.record.cards.hex(), hand.record.moves, hand.replay.pot, hand.replay.net]
def files(version):
    return {name: text.decode() for name, text in code.files(version)}
def counted(player, kind):
    tally = Report(summaries(Selection(player=player, kind=kind))).tally
    return [tally.rate.samples, *(tally.counts.get(name) for name in ("net", "vpip", "showdowns", "error"))]
print(json.dumps({
    "hands": {game.pk: list(map(replayed, hands.between(game, 1, game.hands))) for game in Game.objects.all()},
    "statistics": {f"{p} {kind}": counted(p, kind) for p in Player.objects.all() for kind in ("cash", "tournament")},
    "code": {str(v): files(v) for v in Version.objects.exclude(player__owner=None)},
    "places": {e.pk: {str(row.entry.player): row.place for row in results.rows(e)} for e in Event.objects.all()},
    "balances": {str(a.user): a.balance for a in Account.objects.exclude(user=None)},
    "logs": [Printout.objects.count(), Fault.objects.count()],
}))
"""


def make(path: Path) -> None:
    with tempfile.TemporaryDirectory() as name, Site(folder := Path(name)) as site:
        author = Author(site, folder)
        author.push({"bot.py": "def bet(state):\n    return state.to_call\n"})
        author.push({"bot.py": BOT.replace("!= 7", "")})
        author.new_token()
        site.shell(PLAY)
        until(lambda: site.shell(IS_PLAYED), 180)
        site.stop()
        site.shell(TIDY)
        assert not site.run("backup", str(folder / "backup.zip")).returncode
        with ZipFile(folder / "backup.zip") as backup, ZipFile(path, "w", ZIP_DEFLATED) as kept:
            for entry in backup.namelist():
                if entry != "ssh_host_key":
                    kept.writestr(entry, backup.read(entry))
        path.with_suffix(".json").write_text(json.dumps(json.loads(site.shell(QUESTIONS)), separators=(",", ":")))


if __name__ == "__main__":
    make(Path(sys.argv[1]))
