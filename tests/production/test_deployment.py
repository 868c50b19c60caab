import configparser
import os
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
import yaml
from django.core.exceptions import ImproperlyConfigured

from harness.cluster import COMPOSE
from harness.site import Site
from pokersite import configuration
from pokersite.cli import COMMANDS
from tests import needs

DEPLOY = needs.ROOT / "deploy"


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


def test_a_short_secret_key_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("POKERSITE_SECRET_KEY", "changeme")
    with pytest.raises(ImproperlyConfigured, match="50 characters"):
        configuration.secret_key(tmp_path, shared=True)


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
    (tmp_path / ".env").write_text("POKERSITE_SECRET_KEY=a\nPOSTGRES_PASSWORD=b/c@d\n")
    services = yaml.safe_load(subprocess.run(**command, check=True).stdout)["services"]
    assert services["web"]["environment"]["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    assert urlsplit(services["web"]["environment"]["DATABASE_URL"]).hostname == "postgres"
    assert {name for name, service in services.items() if "ports" in service} == {"proxy", "ssh"}
    assert not any("build" in service and "image" in service for service in services.values())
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
