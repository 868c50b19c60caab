import re

from harness.author import Author
from harness.services import Postgres
from harness.site import PASSWORD, Site, until
from tests.site.room import CALLER


def test_a_backup_of_a_running_embedded_site_restores_into_postgresql(tmp_path):
    (tmp_path / "old").mkdir(), (tmp_path / "new").mkdir()
    backup = str(tmp_path / "backup.zip")
    with Site(tmp_path / "old", "--demo") as old:
        author = Author(old, tmp_path)
        author.push({"bot.py": CALLER}, "master")
        hand = until(lambda: old.get(f"/api/hands?user={author.name}").json()["items"])[-1]
        fingerprint = re.search(r"SHA256:[^<]+", old.get("/docs/").text)[0]
        assert old.run("backup", backup).returncode == 0
        assert "this site has data" in old.run("restore", backup).stderr
    with Postgres(durable=False) as database:
        new = Site(tmp_path / "new", DATABASE_URL=database.url)
        new.port, new.ssh_port, new.url = old.port, old.ssh_port, old.url
        assert "not a whole backup" in new.run("restore", __file__).stderr
        assert (done := new.run("restore", backup)).returncode == 0, done.stderr
        with new:
            assert new.get(f"/api/hands/{hand['table'].partition(':')[2]}/{hand['number']}").json() == hand
            assert (fingerprint in new.get("/docs/").text, "shown only this once" in new.log) == (True, False)
            author.git("clone", author.remote, "../copy")
            assert (author.home / "copy/bot.py").read_text() == CALLER
            assert "v2: PASSED" in author.push({"bot.py": CALLER + "\n"}, "master")
            assert (
                new.shell(f"print(User.objects.get(username={author.name!r}).check_password({PASSWORD!r}))") == "True"
            )
            assert new.run("audit").returncode == 0


def test_the_migrations_fit_the_models(tmp_path):
    assert Site(tmp_path).run("makemigrations", "--check", "--dry-run").returncode == 0
