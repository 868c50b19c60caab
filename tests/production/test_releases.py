"""What a release stored opens whole in this one. `python -m harness.keepsake` makes each release's data."""

import json
import re
import subprocess

import pytest
import requests

from harness import keepsake
from harness.site import PASSWORD, Site, until
from tests import needs

RELEASES = needs.ROOT / "tests/data/releases"


@pytest.mark.parametrize("release", sorted(path.stem for path in RELEASES.glob("*.zip")))
def test_a_releases_data_opens_whole_after_migrations(release, tmp_path):
    site, answers = Site(tmp_path), json.loads((RELEASES / f"{release}.json").read_text())
    assert (done := site.run("restore", str(RELEASES / f"{release}.zip"))).returncode == 0, done.stderr
    assert json.loads(site.shell(keepsake.QUESTIONS)) == answers
    (repository,) = tmp_path.glob("data/**/HEAD")
    pushed = subprocess.check_output(["git", "-C", repository.parent, "show", "HEAD:bot.py"], text=True)
    assert pushed == answers["code"]["author0 v2"]["bot.py"]

    with site, requests.Session() as author:
        author.get(login := f"{site.url}/accounts/login/")
        fields = {"login": "author0", "password": PASSWORD, "csrfmiddlewaretoken": author.cookies["csrftoken"]}
        dashboard = author.post(login, fields).text
        paths = {*re.findall(r'href="(/players/\d+/[a-z/]*)"', dashboard), "/tournaments/1/", "/tournaments/2/"}
        paths |= {f"/matches/{match}/" for match in (1, 2, 3)} | {
            f"/hands/{game}/1/" for game, hands in answers["hands"].items() if hands
        }
        assert len(paths) > 12
        assert {path: author.get(site.url + path).status_code for path in paths} == dict.fromkeys(paths, 200)
        newest = site.get("/api/hands?kind=cash").json()["items"][0]["started"]
        until(lambda: site.get("/api/hands?kind=cash").json()["items"][0]["started"] > newest)
    assert (audit := site.run("audit")).returncode == 0, audit.stdout
