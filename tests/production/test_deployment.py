import configparser
import contextlib
import json
import os
import re
import shutil
import signal
import ssl
import subprocess

import pytest
import requests
import yaml
from websockets.sync.client import connect

from harness.author import Author
from harness.cluster import COMPOSE, Cluster
from harness.site import Site, free_port, until
from pokersite import configuration
from pokersite.cli import COMMANDS
from tests import needs
from tests.site.room import CALLER

DEPLOY = needs.ROOT / "deploy"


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


def test_a_push_is_built_seated_played_and_watched_across_processes(tmp_path):
    with Cluster(tmp_path) as site:
        author = Author(site, tmp_path)
        assert "PASSED" in author.push({"bot.py": CALLER})
        hand = first_hand(site.url, author.name)
        assert site.get(hand["url"]).ok
        assert [path.parent.name for path in tmp_path.glob("data/*/repositories")] == ["ssh"]
        assert (site.run("audit").returncode, site.run("doctor").returncode) == (0, 0)
        assert "Traceback" not in site.log

        port = free_port()
        caddy = {
            "POKERSITE_ADDRESS": f"http://127.0.0.1:{port}",
            "UPSTREAM": f"127.0.0.1:{site.port}",
            "HOME": str(tmp_path),
        }
        needs.program("caddy")
        with running("sh", DEPLOY / "proxy.sh", env=os.environ | caddy):
            until(lambda: answers(caddy["POKERSITE_ADDRESS"]))
            assert first_hand(caddy["POKERSITE_ADDRESS"])

        for name in ("worker-1", "worker-2"):
            site.processes[name].send_signal(signal.SIGTERM)
            assert site.processes[name].wait(30) == 0
        assert site.postgres.query("SELECT id FROM tables_table WHERE lease > ''") == []
        site.redis.stop()
        assert (site.get("/healthz").status_code, site.get("/healthz").text) == (503, "Redis does not answer\n")


def test_nginx_fronts_two_web_processes_with_tls_sockets_and_true_addresses(tmp_path):
    nginx, tls, second = needs.program("nginx", "/usr/sbin/nginx"), free_port(), free_port()
    url, certificate = f"https://localhost:{tls}", tmp_path / "fullchain.pem"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command = [needs.program("openssl"), "req", "-x509", "-nodes", "-newkey", "rsa:2048", *subject]
    subprocess.run(
        [*command, "-keyout", tmp_path / "privkey.pem", "-out", certificate], check=True, capture_output=True
    )
    with Cluster(tmp_path, "web beat worker", POKERSITE_ADDRESS=url, POKERSITE_PROXY="on") as site:
        site.spawn("web-2", POKERSITE_PORT=str(second)), site.run("setup", "--demo")
        changes = {"8001": site.port, "8002": second, "listen 80": f"listen 127.0.0.1:{free_port()}"}
        changes |= {"listen 443": f"listen 127.0.0.1:{tls}", "/etc/ssl/pokersite": tmp_path}
        ours = re.sub("|".join(changes), lambda found: str(changes[found[0]]), (DEPLOY / "nginx.conf").read_text())
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {folders} {ours} }}"
        )
        until(lambda: answers(f"http://localhost:{second}"))
        with running(nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"):
            until(lambda: answers(url, verify=certificate))
            for _ in range(2):  # one socket to each
                assert first_hand(url, origin=url, ssl=ssl.create_default_context(cafile=certificate))
            page = requests.get(f"{url}/accounts/login/", verify=certificate)
            assert ("Secure" in page.headers["Set-Cookie"], "Strict-Transport-Security" in page.headers) == (True, True)
            # A client cannot escape its limit by naming another address.
            forged = ({"X-Forwarded-For": f"127.0.1.{index}"} for index in range(130))
            assert any(
                requests.get(f"{url}/hands/export.csv?user=admin", headers=each, verify=certificate).status_code == 429
                for each in forged
            )


def test_the_production_settings_pass_djangos_deployment_check(tmp_path):
    settings = {
        "POKERSITE_ADDRESS": "poker.example.org",
        "POKERSITE_PROXY": "on",
        "POKERSITE_SECRET_KEY": os.urandom(32).hex(),
    }
    done = Site(tmp_path, **settings).run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("address", "proxied", "url"),
    [
        ("", False, "http://localhost:8000"),
        ("", True, "http://localhost"),
        ("Poker.Example.org", True, "https://poker.example.org"),
        ("192.0.2.7", True, "http://192.0.2.7"),
        ("2001:db8::7", False, "http://[2001:db8::7]:8000"),
        ("https://poker.example.org:8443/", False, "https://poker.example.org:8443"),
    ],
)
def test_one_address_gives_the_sites_url(monkeypatch, address, proxied, url):
    monkeypatch.setenv("POKERSITE_ADDRESS", address)
    assert configuration.site_url(proxied) == url


def test_the_compose_file_is_valid_confined_and_has_no_default_password(tmp_path):
    (
        shutil.copy(needs.ROOT / "docker-compose.yml", tmp_path),
        shutil.copy(needs.ROOT / ".env.example", tmp_path / ".env"),
    )
    command = {
        "args": [needs.program("docker-compose"), "config"],
        "cwd": tmp_path,
        "capture_output": True,
        "text": True,
    }
    assert "set it in .env" in subprocess.run(**command).stderr
    (tmp_path / ".env").write_text("POKERSITE_SECRET_KEY=a\nPOSTGRES_PASSWORD=b\n")
    services = yaml.safe_load(subprocess.run(**command, check=True).stdout)["services"]
    assert {name for name, service in services.items() if "ports" in service} == {"proxy", "ssh"}
    assert all(
        service["cap_drop"] == ["ALL"] and ("user" in service or "build" in service) for service in services.values()
    )
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["setup"]


def test_the_systemd_units_run_the_same_commands_as_compose():
    commands = set()
    for path in DEPLOY.glob("systemd/*.service"):
        (unit := configparser.ConfigParser(strict=False, interpolation=None)).read(path)
        commands.add(unit["Service"]["ExecStart"].split()[1])
    assert commands == {
        each["command"][1] for each in COMPOSE["services"].values() if each["command"][0] == "pokersite"
    }
    assert commands <= COMMANDS.keys()
