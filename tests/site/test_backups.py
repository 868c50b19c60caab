import errno
import random
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from histories.models import Block, Game
from jobs.database import snapshot
from pokersite import backups
from pokersite.backups import bundles, rows
from pokersite.commands import UsageError
from submissions.git import repositories, server
from tests.site import events, room


@pytest.fixture
def move_house(settings, tmp_path):
    """Gives the site a new data folder and no rows."""
    (first := tmp_path / "first").mkdir(), (second := tmp_path / "second").mkdir()
    settings.DATA_DIR = first

    def move():
        settings.DATA_DIR = second
        call_command("flush", interactive=False)

    return move


@pytest.fixture
def backup(move_house, tmp_path):
    return tmp_path / "backup.zip"


@pytest.fixture
def repository(alice, move_house):
    made = repositories.open_for(alice, "alice")
    commit = b"commit refs/heads/%s\ncommitter A <a@example.com> 0 +0000\ndata 0\nM 644 inline bot.py\ndata 0\n\n"
    repositories.git(made, "fast-import", stdin=commit % b"master" + commit % b"idea")
    server.host_key()
    return made


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def test_a_restore_that_fails_late_leaves_nothing_and_the_next_gives_back_everything(
    alice, bob, repository, backup, move_house, settings, monkeypatch
):
    players, table = [room.player(alice, "def bet(state): print('é\\t\\\\N'); 1 / 0"), room.player(bob)], room.table()
    room.settle(), room.run(table, 2), events.start(players), events.play_matches(), alice.teammates.add(bob)
    repositories.open_for(bob, "bob")  # an empty one
    before = everything(), repositories.refs(repository), (settings.DATA_DIR / "ssh_host_key").read_bytes()
    backups.write(backup)
    assert backup.stat().st_mode & 0o777 == 0o600
    move_house()

    def fill_the_disk(*arguments, load=bundles.load):
        load(*arguments)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(bundles, "load", fill_the_disk)
        with pytest.raises(UsageError, match=r"was not restored: No space left on device$"):
            backups.restore(backup)
    assert (User.objects.count(), list(settings.DATA_DIR.iterdir())) == (0, [])

    backups.restore(backup)
    assert (everything(), repositories.refs(repository), (settings.DATA_DIR / "ssh_host_key").read_bytes()) == before
    assert repositories.default_branch(repository)[0] == "master"
    assert room.user("carol").pk > bob.pk


def test_memory_does_not_grow_with_the_rows(backup):
    game, data = Game.objects.create(), random.Random(1).randbytes(10_000)
    blocks = (Block(game=game, first_hand=n, last_hand=n, sittings=[], data=data) for n in range(4000))
    Block.objects.bulk_create(blocks, batch_size=500)
    leaves = MigrationExecutor(connection).loader.graph.leaf_nodes()
    tracemalloc.start()
    try:
        backups.write(backup)
        with zipfile.ZipFile(backup) as archive, rows.loaded(archive, leaves):
            assert tracemalloc.get_traced_memory()[1] < 30_000_000  # of 40
    finally:
        tracemalloc.stop()
    assert Block.objects.count() == 4000


def rewritten(path, changes):
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(path, "w") as archive:
        for name in filter(lambda name: entries[name] is not None, entries):
            archive.writestr(name, entries[name])


def test_a_bad_file_is_refused_in_one_line_that_says_why(repository, backup, move_house):
    backups.write(backup)
    whole, later = backup.read_bytes(), b'{"migrations": [["tables", "9999_new"]], "branches": {}}'
    at = whole.index(b"tables/accounts_user") + 60
    move_house()
    for spoil, reason in [
        (backup.unlink, "No such file"),
        (lambda: backup.write_text("text"), "not a whole backup"),
        (lambda: backup.write_bytes(whole[:-100]), "not a whole backup"),
        (lambda: backup.write_bytes(whole[:at] + b"\xff" * 20 + whole[at + 20 :]), "not a whole backup"),
        (lambda: rewritten(backup, {"pokersite.json": None}), "is not a backup"),
        (lambda: rewritten(backup, {"pokersite.json": b"[]"}), "not a whole backup"),
        (lambda: rewritten(backup, {"pokersite.json": later}), "later release"),
        (lambda: rewritten(backup, {"tables/accounts_user": None}), "accounts_user is missing"),
        (lambda: rewritten(backup, {bundles.entry(repository.pk): None}), "repositories/.* is missing"),
    ]:
        backup.write_bytes(whole), spoil()
        with pytest.raises(UsageError, match=rf"\A.*{reason}.*\Z"):
            backups.restore(backup)


def test_restore_refuses_a_database_or_a_folder_that_has_data(repository, backup):
    backups.write(backup)
    with pytest.raises(UsageError, match="this site has data"):
        backups.restore(backup)
    call_command("flush", interactive=False)
    with pytest.raises(UsageError, match="has repositories or a host key"):
        backups.restore(backup)
    assert repositories.refs(repository)


def test_backup_replaces_a_backup_and_nothing_else(backup, tmp_path):
    backups.write(backup), backups.write(backup)
    (notes := tmp_path / "notes").write_text("mine")
    for path, reason in [(notes, "not a backup"), (tmp_path, "not a backup"), (tmp_path / "no/b.zip", "No such file")]:
        with pytest.raises(UsageError, match=reason):
            backups.write(path)
    assert notes.read_text() == "mine"


def test_a_backup_that_would_lack_a_repository_fails_and_keeps_the_last(repository, backup, settings, tmp_path):
    backups.write(backup)
    last = backup.read_bytes()
    for file in filter(Path.is_file, (repositories.folder(repository) / "objects").rglob("*")):
        file.unlink()
    with pytest.raises(UsageError, match=r"\Agit failed on .*\Z"):
        backups.write(backup)
    settings.DATA_DIR = tmp_path / "second"
    with pytest.raises(UsageError, match="not the git server's data folder"):
        backups.write(backup)
    assert backup.read_bytes() == last


def test_a_snapshot_may_wait_for_a_slow_disk():
    if connection.vendor != "postgresql":
        pytest.skip("only PostgreSQL ends idle transactions")
    with connection.cursor() as cursor:
        with snapshot():
            assert cursor.execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("0",)
        assert cursor.execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("10s",)


def test_the_migrations_fit_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
