"""With the real git and ssh."""

import asyncio
import os
import re

import asyncssh
import pytest

from harness.author import Author
from harness.site import until
from tests import needs
from tests.live.sites import new_site
from tests.site.room import CALLER, FOLDER


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    limits = {"POKERSITE_MAX_MEGABYTES": "1", "POKERSITE_MAX_FILES": "20", "POKERSITE_MAX_REPOSITORY_MEGABYTES": "2"}
    with new_site(tmp_path_factory.mktemp("site"), **limits) as running:
        yield running


@pytest.fixture
def author(site, tmp_path):
    needs.program("ssh")
    return Author(site, tmp_path)


def test_a_broken_push_shows_its_error_and_the_fix_takes_a_seat(author):
    author.git("clone", author.remote, ".")
    said = author.push(
        {"bot.py": "import helpers\ndef bet(state):\n    return helpers.go()", "helpers.py": "def go():\n    1 / 0"}
    )
    assert "v1: FAILED" in said
    assert 'File "helpers.py", line 2, in go' in said
    said = author.push({"bot.py": CALLER})
    assert "v2: PASSED" in said
    assert author.git("rev-parse", "HEAD")[:10] in author.get(re.search(r"http\S+", said)[0]).text
    until(lambda: "Main room" in author.page("/dashboard/"))
    assert "Last used: <time" in author.page("/dashboard/keys/")


def test_an_existing_repository_on_master_with_several_bots(author):
    said = author.push({"bot.py": CALLER, "bots/folder/bot.py": FOLDER, "bots/a b/bot.py": FOLDER}, "master")
    assert f"{author.name} v1: PASSED" in said
    assert "folder v1: PASSED" in said
    assert "'a b' cannot be a Player's name" in said
    said = author.push({"bots/folder/bot.py": CALLER}, "master")
    assert f"{author.name}: no new Version: its files have not changed" in said
    assert "folder v2: PASSED" in said
    assert "only a push to master makes one" in author.push({"bot.py": FOLDER}, "idea")
    assert f"{author.name} v2: PASSED" in author.push({}, "main")  # as after renaming the branch
    author.push({"bot.py": CALLER})
    author.git("clone", author.remote, "../copy")
    assert (author.home / "copy/bot.py").read_text() == CALLER


def test_a_push_that_makes_no_version_says_why(author):
    assert "only a push to main or master makes one" in author.push({"notes": "x"}, "idea")
    assert "there is no bot.py, bot.cpp or bot.js" in author.push({})
    assert "may have 1 MB" in author.push({"bot.py": CALLER, "zeros": bytes(50 * 2**20)})
    assert "may have 20 files" in author.push({"zeros": ""} | {f"many/{index}": "" for index in range(20)})
    author.git("rm", "-r", "many"), (author.work / "link").symlink_to("/etc/passwd")
    assert "link is a symbolic link" in author.push({})
    (author.work / "link").unlink(), author.git("clone", ".", "inner")
    assert "inner is a submodule" in author.push({})


def test_a_full_repository_refuses_a_push_until_it_is_reset(author):
    author.push({"data": os.urandom(3 * 2**19)})
    assert "A repository may hold 2 MB" in author.push({"data": os.urandom(2**20)}, ok=False)
    author.submit("/dashboard/repository/reset/")
    assert "empty repository" in author.git("clone", author.remote, "../copy")


def test_a_key_opens_its_users_and_its_teams_repositories_and_no_other(author, site, tmp_path):
    other = Author(site, tmp_path)
    other.remote = author.remote
    assert "cannot use that repository" in other.push({"bot.py": CALLER}, ok=False)
    other.submit(re.search(r"/join/[\w-]+/", author.page("/dashboard/team/"))[0])
    assert f"{author.name} v1: PASSED" in other.push({})
    other.submit(re.search(r"/dashboard/keys/\d+/remove/", other.page("/dashboard/keys/"))[0])
    assert "Permission denied" in other.git("fetch", other.remote, ok=False)
    site.shell(f"User.objects.filter(username={author.name!r}).update(is_active=False)")
    assert "Permission denied" in author.git("ls-remote", author.remote, ok=False)


def test_there_is_no_shell_forwarding_or_sftp(author, site):
    async def attempts():
        login = {
            "username": "git",
            "client_keys": [author.key],
            "known_hosts": None,
            "config": None,
            "agent_path": None,
        }
        async with asyncssh.connect("127.0.0.1", site.ssh_port, **login) as connection:
            assert connection.get_server_host_key().get_fingerprint() in site.get("/docs/").text
            for command in (
                None,
                "id",
                f"git-upload-pack '{author.name}.git'; id",
                "git-upload-pack '../1-1.git'",
                "git-upload-archive 'x'",
            ):
                done = await connection.run(command)
                assert (done.exit_status, done.stdout) == (1, "")
                assert "This server has only git" in done.stderr
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection("127.0.0.1", site.port)
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", site.port)
            with pytest.raises((asyncssh.Error, ConnectionError, EOFError)):
                await connection.start_sftp_client()
            author.submit(re.search(r"/dashboard/keys/\d+/remove/", author.page("/dashboard/keys/"))[0])
            assert "no longer accepted" in (await connection.run(f"git-upload-pack '{author.name}.git'")).stderr

    asyncio.run(attempts())


def test_the_sweep_picks_up_a_head_that_was_missed(author, site):
    author.push({"bot.py": CALLER})
    (owner,) = site.shell(f"print(User.objects.get(username={author.name!r}).pk)").split()
    author.remote = str(site.folder / f"data/repositories/{owner}-1.git")  # behind the server's back
    author.push({"bot.py": FOLDER})
    site.stop(), site.start()
    until(lambda: "v2, Python" in author.page("/dashboard/"))
