"""Starting, stopping and killing the site."""

import os
import random
import shutil
import signal
import socket
import stat
import subprocess
import sys
import time

import pytest
import requests

from harness.site import Member, Site, alive, free_port, until
from tests import needs
from tests.live.sites import new_site

WILD = "import random\ndef bet(s): return random.choice([-1, s.to_call, s.max_raise])"


def newest_hands(site):
    tables = [table["number"] for table in site.get("/api/tables").json()["items"] if table["players"]]
    states = {table: site.get(f"/api/tables/{table}/state") for table in tables}
    return {table: state.json()["hand_number"] for table, state in states.items() if state.ok}


def test_defaults_are_safe_and_ctrl_c_leaves_no_process(tmp_path):
    with new_site(tmp_path, "--demo") as site:
        until(lambda: len(newest_hands(site)) == 3)
        assert stat.S_IMODE((tmp_path / "data/secret_key").stat().st_mode) == 0o600
        assert stat.S_IMODE((tmp_path / "data/ssh_host_key").stat().st_mode) == 0o600
        assert "Traceback" not in site.get("/nothing/").text
        assert (
            "another `pokersite up` is using"
            in site.run("up", "--port", str(free_port()), "--ssh-port", str(free_port())).stderr
        )
        children = site.children()
        assert len(children) >= 15
        assert all(set(child.environ()) <= {"PATH", "PYTHONHASHSEED", "MALLOC_ARENA_MAX"} for child in children)
        site.stop(signal.SIGINT)
        until(lambda: not alive(children))
        site.start()
        assert site.log.count("shown only this once") == 1


def test_after_sigkill_at_random_moments_nothing_is_lost_and_no_bot_survives(tmp_path):
    rng = random.Random(4)
    with new_site(tmp_path) as site:
        site.shell("""
row = ScheduleRow.objects.get(name="Main room")
row.pace, row.seats, row.tables, row.house_minimum, row.buy_in = 3000, 3, 2, 3, 50
row.save()
Room.objects.update(grant=100_000)  # so that nobody goes broke""")
        for name in ("alice", "bob", "carol"):
            Member(site, name).upload(WILD)
        # Two rebuy without end; the third is cashed out and seated again and again.
        site.shell(
            "[Standing.objects.update_or_create(player=p, defaults={'stop_loss': 10**6}) for p in Player.objects.all()]"
        )
        mover = Member(site, "dave")
        player = mover.upload(WILD).url.split("/")[-4]
        for _ in range(5):
            before = until(lambda: newest_hands(site))
            mover.submit(f"/players/{player}/settings/", stop_loss=999, rebuys="on", **rng.choice([{}, {"sits": "on"}]))
            time.sleep(rng.uniform(0.2, 2))
            assert site.run("audit").returncode == 0
            children = site.children()
            site.stop(signal.SIGKILL)
            until(lambda children=children: not alive(children))
            site.start()
            for table, number in before.items():
                assert site.get(f"/hands/{table}/{number}/").ok
        until(lambda: any(number > before.get(table, 0) for table, number in newest_hands(site).items()))
        assert (audit := site.run("audit")).returncode == 0, audit.stdout
        assert (
            site.shell(
                "print(Transfer.objects.count() > 30, Fault.objects.filter(kind__in=['crash', 'timeout']).count())"
            )
            == "True 0"
        )
        site.stop()
        site.shell("Block.objects.order_by('pk')[2].delete()")
        assert ((audit := site.run("audit")).returncode, "are missing" in audit.stdout) == (1, True)


@pytest.mark.parametrize("option", ["--port", "--ssh-port"])
def test_a_port_in_use_is_one_line(tmp_path, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = Site(tmp_path).run("up", "--port", str(free_port()), "--ssh-port", str(free_port()), option, port)
    assert (done.returncode, done.stderr) == (
        2,
        f"pokersite: port {port} is in use: stop what is using it, or choose another with {option}\n",
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("POKERSITE_MAX_PLAYERS", "many"),
        ("POKERSITE_TIME_ZONE", "Mars/Base"),
        ("POKERSITE_ADDRESS", "ftp://x/y"),
        ("POKERSITE_DATA", "/dev/null/x"),
    ],
)
def test_a_bad_setting_is_one_line(tmp_path, name, value):
    done = Site(tmp_path, **{name: value}).run("audit")
    assert (done.returncode, done.stderr.count("\n"), value in done.stderr) == (2, 1, True)


def test_doctor_tries_everything_and_says_how_to_fix_what_fails(tmp_path):
    done = Site(tmp_path).run("doctor")
    assert (done.returncode, done.stdout[:15]) == (0, "ok      Sandbox"), done.stdout
    done = Site(tmp_path, PATH=str(tmp_path), EMAIL_URL=f"smtp://127.0.0.1:{free_port()}").run("doctor")
    assert done.returncode == 1
    assert all(fix in done.stdout for fix in ("Install g++", "Install git", "Check EMAIL_URL"))


def test_sign_up_limited_to_domains_needs_a_verified_address_and_github_is_offered(tmp_path):
    settings = {
        "POKERSITE_SIGNUP_DOMAINS": "Uni.example",
        "POKERSITE_GITHUB_CLIENT_ID": "id",
        "POKERSITE_GITHUB_SECRET": "s",
    }
    with new_site(tmp_path, **settings) as site, requests.Session() as session:
        assert "GitHub" in session.get(f"{site.url}/accounts/signup/").text

        def post(path, **fields):
            return session.post(
                site.url + path, fields | {"csrfmiddlewaretoken": session.cookies["csrftoken"]}, allow_redirects=False
            )

        fields = {"username": "alice", "password1": "a fine one 77", "password2": "a fine one 77"}
        assert "is for addresses at uni.example" in post("/accounts/signup/", email="a@other.example", **fields).text
        assert "confirm-email" in post("/accounts/signup/", email="a@uni.example", **fields).headers["Location"]
        assert "/login/" in session.get(f"{site.url}/dashboard/").url
        assert "/accounts/confirm-email/" in site.log
        assert (
            post("/accounts/github/login/").headers["Location"].startswith("https://github.com/login/oauth/authorize")
        )


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_copy_runs_from_another_folder(tmp_path, kind):
    uv = shutil.which("uv", path=needs.ROOT / ".tools/bin") or needs.program("uv")

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    if kind == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, needs.ROOT)
    elif not (needs.ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    package = next(tmp_path.glob("*.whl")) if kind == "wheel" else f"git+{needs.ROOT.as_uri()}"
    run(uv, "venv", "--python", sys.executable, "env")
    # Our dependencies are borrowed from this environment, which does not bring our own code along.
    run(uv, "pip", "install", "--python", "env", "--no-deps", package)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(os.path.dirname(pytest.__path__[0]))  # noqa: PTH120
    command = [tmp_path / "env/bin/pokersite"]
    assert run(tmp_path / "env/bin/python", "-c", "import dealer; print(dealer.__file__)").startswith(str(tmp_path))
    run(*command, "new", "mine")
    assert "sandboxed" in run(*command, "play", "mine", "house:tight", "--hands", "20")
    with new_site(tmp_path, "--demo", command=command) as site:
        until(lambda: newest_hands(site))
        for path in (
            "/",
            "/docs/",
            "/accounts/login/",
            "/static/js/felt.js",
            "/static/admin/css/base.css",
            "/starters/cpp.zip",
        ):
            assert site.get(path).ok, path
