"""One scaled-out site, which the tests share. The last of them takes it apart."""

import contextlib
import json
import os
import re
import signal
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from websockets.sync.client import connect

from harness.author import Author
from harness.cluster import COMPOSE, Cluster
from harness.site import Site, alive, free_port, until
from tests import needs
from tests.live.test_sockets import Person

DEPLOY = needs.ROOT / "deploy"
# PostgreSQL refuses a NUL in text and in JSON, where SQLite takes it.
BOT = "def bet(state):\n    print('a\\0b')\n    return -1"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def author(site):
    """Whose bot keeps a table playing: it only folds, so its chips last."""
    author = Author(site, site.folder)
    assert "PASSED" in author.push({"bot.py": BOT, "ünï.bin": bytes(range(256))})
    return author


def first_hand(url, player=None, **options):
    with connect(url.replace("http", "ws") + "/ws/watch/", proxy=None, **options) as socket:
        while True:
            message = json.loads(socket.recv(90))
            if message["kind"] == "Hand" and player in (None, *(each["name"] for each in message["value"]["players"])):
                return message["value"]


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield
        finally:
            process.terminate()


def answers(url, **options):
    with contextlib.suppress(requests.ConnectionError):
        return requests.get(f"{url}/healthz", **options).ok


def test_a_push_is_built_seated_played_and_watched_across_processes(site, author):
    hand = first_hand(site.url, author.name)
    assert site.get(hand["url"]).ok
    assert [path.parent.name for path in site.folder.glob("data/*/repositories")] == ["ssh"]
    assert (site.run("audit").returncode, site.run("doctor").returncode) == (0, 0)
    assert "Traceback" not in site.log


def test_a_persons_move_reaches_the_worker_and_its_outcome_comes_back(site):
    client = (person := Person(site, "person")).sit()
    turn = client.next("YourTurn")["turn"]
    client.send("Move", {"raise_amt": -1, "turn": 2**64})
    assert client.next("Error")
    client.send("Move", {"raise_amt": -1, "turn": turn})
    assert client.next("YourTurn")["turn"] > turn
    person.submit(f"/tables/{person.table}/stand/")
    client.next("GameEnd")
    client.socket.close()


def test_schemathesis_finds_no_server_error_on_postgresql(site, tmp_path):
    token = site.shell("from accounts import tokens; print(tokens.create(User.objects.get(username='admin'), 'x'))")
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/openapi.json", "--seed=1"]
    options = ["--checks=not_a_server_error", "--max-examples=12", "--phases=fuzzing"]
    header = f"--header=Authorization: Bearer {token}"
    done = subprocess.run([*command, *options, header], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_caddy_passes_pages_and_sockets(site, author, tmp_path):
    needs.program("caddy")
    url = f"http://127.0.0.1:{free_port()}"
    caddy = {"POKERSITE_ADDRESS": url, "UPSTREAM": f"127.0.0.1:{site.port}", "HOME": str(tmp_path)}
    with running("sh", DEPLOY / "proxy.sh", env=os.environ | caddy):
        until(lambda: answers(url))
        assert first_hand(url)


class FromNextDoor(requests.adapters.HTTPAdapter):
    def init_poolmanager(self, *arguments, **options):
        super().init_poolmanager(*arguments, source_address=("127.0.0.2", 0), **options)


def test_nginx_fronts_two_web_processes_with_tls_sockets_and_true_addresses(site, author, tmp_path):
    nginx, tls, ports = needs.program("nginx", "/usr/sbin/nginx"), free_port(), [free_port(), free_port()]
    url, certificate = f"https://localhost:{tls}", tmp_path / "fullchain.pem"
    for port in ports:
        site.spawn(f"web-{port}", POKERSITE_PORT=str(port), POKERSITE_ADDRESS=url, POKERSITE_PROXY="on")
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command = [needs.program("openssl"), "req", "-x509", "-nodes", "-newkey", "rsa:2048", *subject]
    subprocess.run(
        [*command, "-keyout", tmp_path / "privkey.pem", "-out", certificate], check=True, capture_output=True
    )
    changes = {"8001": ports[0], "8002": ports[1], "listen 80": f"listen 127.0.0.1:{free_port()}"}
    changes |= {"listen 443": f"listen 127.0.0.1:{tls}", "/etc/ssl/pokersite": tmp_path}
    ours = re.sub("|".join(changes), lambda found: str(changes[found[0]]), (DEPLOY / "nginx.conf").read_text())
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {folders} {ours} }}"
    )
    until(lambda: all(answers(f"http://localhost:{port}") for port in ports))
    with running(nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"), requests.Session() as browser:
        until(lambda: answers(url, verify=certificate))
        for _ in ports:  # one socket to each
            assert first_hand(url, origin=url, ssl=ssl.create_default_context(cafile=certificate))
        page = browser.get(f"{url}/accounts/login/", verify=certificate)
        assert ("Secure" in page.headers["Set-Cookie"], "Strict-Transport-Security" in page.headers) == (True, True)

        def export(named):
            headers = {"X-Forwarded-For": f"127.0.1.{named}"}
            return browser.get(f"{url}/hands/export.csv?user=admin", headers=headers, verify=certificate).status_code

        assert 429 in map(export, range(190)), "a client escaped its limit by naming other addresses"
        browser.close(), browser.mount("https://", FromNextDoor())
        assert export(0) == 200


def test_a_backup_of_the_running_cluster_restores_into_sqlite(site, author, tmp_path):
    hand = until(lambda: site.get(f"/api/hands?user={author.name}").json()["items"])[0]
    assert (done := site.run("backup", backup := str(tmp_path / "backup.zip"))).returncode == 0, done.stderr
    assert (done := (new := Site(tmp_path)).run("restore", backup)).returncode == 0, done.stderr
    code = "from pokersite import audit; print(audit.run()[0], Game.objects.get(pk={}).hands >= {})"
    assert new.shell(code.format(hand["table"].partition(":")[2], hand["number"])) == "[] True"
    assert len(list(tmp_path.glob("data/repositories/*/objects/pack/*.pack"))) == 1


@pytest.mark.parametrize(("service", "name"), [("beat", "beat"), ("worker", "worker-1")])
def test_the_containers_health_check_passes_only_where_the_service_works(site, service, name):
    def passes(folder):
        command = COMPOSE["services"][service]["healthcheck"]["test"][1].replace("/data", str(folder))
        return subprocess.run(command, shell=True, capture_output=True).returncode == 0

    until(lambda: passes(site.data(name)))
    assert not passes(site.data("web"))


def test_sigterm_drains_the_workers_and_healthz_notices_each_service_stop(site, author):
    until(lambda: site.postgres.query("SELECT id FROM tables_table WHERE lease > ''"))
    started = [*site.descendants("worker-1"), *site.descendants("worker-2")]
    for name in ("worker-1", "worker-2"):
        site.processes[name].send_signal(signal.SIGTERM)
    assert [site.processes[name].wait(30) for name in ("worker-1", "worker-2")] == [0, 0]
    assert site.postgres.query("SELECT id FROM tables_table WHERE lease > ''") == []
    assert site.postgres.query("SELECT cause FROM histories_fault WHERE kind = 'crash'") == []
    until(lambda: not alive(started))
    for service, name in ((site.redis, "Redis"), (site.postgres, "the database")):
        service.stop()
        assert (site.get("/healthz").status_code, site.get("/healthz").text) == (503, f"{name} does not answer\n")
