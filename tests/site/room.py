"""A room that tests drive by hand, with real dealers and bots."""

from datetime import UTC, datetime, time, timedelta

from asgiref.sync import async_to_sync
from django.test import Client
from django.utils import timezone

from accounts import ledger, tokens
from accounts.models import User
from dealer.sources import Source
from harness import site
from histories import hands
from jobs import leases
from pokersite import audit
from submissions import versions
from submissions.models import Player, Version
from tables import credits, runner, tasks
from tables.models import Room, ScheduleRow, Seat, Standing, Table

CALLER = "def bet(state): return state.to_call"
FOLDER = "def bet(state): return -1"
SHOVER = "def bet(state): return 10**9"
PASSWORD = site.PASSWORD


def user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def browser(who=None):
    client = Client()
    if who:
        client.force_login(who)
    return client


def api(who=None):
    return Client(headers={"Authorization": f"Bearer {tokens.create(who, 'test')}"} if who else {})


def body(response):
    async def collect():
        return b"".join([chunk async for chunk in response])

    return (async_to_sync(collect)() if response.streaming else response.content).decode(errors="replace")


def submit(owner, code=CALLER, name=None, entry="bot.py"):
    return versions.submit(owner, name or owner.username, Source(entry, {entry: code.encode()}), owner)


def player(owner, code=CALLER, name=None, **standing):
    """A Player whose Version has skipped its check."""
    version = submit(owner, code, name)
    Version.objects.filter(pk=version.pk).update(status=Version.Status.PASSED)
    versions.roll_back(version)
    if standing:
        Standing.objects.update_or_create(player=version.player, defaults=standing)
    return Player.objects.get(pk=version.player_id)


def crowd(count, code=CALLER, **standing):
    return [player(user(f"user{index}"), code, **standing) for index in range(count)]


def table(**rules):
    return Table.objects.create(**{"name": "Test", "pace": None, "house_minimum": 0} | rules)


def row(**fields):
    return ScheduleRow.objects.create(
        **{"name": "Row", "opens": time(0), "closes": time(0), "house_minimum": 0} | fields
    )


def set_balance(owner, balance):
    account = credits.account_of(owner)
    ledger.adjust(account, balance - account.balance, "test")


def balance(owner):
    return credits.account_of(owner).balance


def tick():
    leases.work_on(Room.objects.all(), 1, tasks.manage_room)


def run(table, hands=0):
    """Let a table's task see to its seats, and play up to this many hands."""

    def job(lease):
        running = runner.Runner(table.pk, lease)
        goal, plan = running._recorder.hands + hands, running._plan

        def short_plan(*arguments):
            if stint := plan(*arguments):
                stint.hands = min(stint.hands, goal - running._recorder.hands)
            return stint

        running._plan = short_plan
        with running._exits:
            for _ in range(hands + 5):
                running._next_hand_at = 0
                if running._recorder.hands >= goal or not running.step():
                    break
            running._settle(Table.objects.get(pk=table.pk))

    leases.work_on(Table.objects.all(), table.pk, job)
    table.refresh_from_db()
    table.game.refresh_from_db()


def settle():
    """Let the lobby and the tables catch up with each other."""
    for _ in range(3):
        tick()
        for each in Table.objects.filter(taken__isnull=False).distinct():
            run(each)


def seated(table=None):
    seats = Seat.objects.filter(**{"table": table} if table else {})
    return {str(seat.player) for seat in seats}


def played(table):
    return list(hands.between(table.game, 1, table.game.hands))


def assert_books_balance():
    assert audit.run()[0] == []


class Clock:
    def __init__(self, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def set(self, text):
        self.now = datetime.fromisoformat(text).astimezone(UTC)
        Room.objects.update(reshuffled=self.now - timedelta(minutes=1))

    def advance(self, **span):
        self.now += timedelta(**span)
