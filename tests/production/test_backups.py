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
    with Postgres(durable=False) as database:
        new = Site(tmp_path / "new", DATABASE_URL=database.url)
        new.port, new.ssh_port, new.url = old.port, old.ssh_port, old.url
        assert (done := new.run("restore", backup)).returncode == 0, done.stderr
        with new:
            assert new.get(f"/api/hands/{hand['table'].partition(':')[2]}/{hand['number']}").json() == hand
            assert (fingerprint in new.get("/docs/").text, "shown only this once" in new.log) == (True, False)
            author.git("clone", author.remote, "../copy")
            assert (author.home / "copy/bot.py").read_text() == CALLER
            assert "v2: PASSED" in author.push({"bot.py": CALLER + "\n"}, "master")
            author.submit("/accounts/logout/"), author.page("/accounts/login/")
            assert "Hello" in author.submit("/accounts/login/", login=author.name, password=PASSWORD).text
            assert new.run("audit").returncode == 0
