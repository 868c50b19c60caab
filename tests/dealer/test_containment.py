"""Each bot in tests/bots/hostile, run by root and by an ordinary user."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests import needs
from tests.dealer.tables import need_language

HOSTILE = needs.ROOT / "tests/bots/hostile"
VERDICTS = tomllib.loads((HOSTILE / "verdicts.toml").read_text())
SECRET = "canary_sings_7f3a"
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}
RIVAL = """
import time
def bet(state):  # canary_sings_7f3a
    until = time.process_time() + {thinks}
    while time.process_time() < until:
        pass
    return state.to_call
"""


@pytest.fixture(scope="module")
def public():
    """A folder that every user can enter, unlike pytest's own."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        shutil.copy(Path(__file__).with_name("contain.py"), folder)
        yield Path(folder)


@pytest.fixture(scope="module", params=["root", "ordinary"])
def user(request, public):
    """The Python to run, and the arguments that make a subprocess that user's."""
    if (request.param == "root") == (os.geteuid() == 0):
        return sys.executable, {}
    if request.param == "root":
        pytest.skip("only root can run bots as root")
    # Root's own Python and checkout may be closed to other users, so they get a copy on the system's Python.
    system = shutil.which(f"python3.{sys.version_info.minor}", path="/usr/local/bin:/usr/bin")
    subprocess.run(
        [system or needs.missing("no system Python"), "-m", "venv", "--without-pip", public / "env"], check=True
    )
    (packages,) = public.glob("env/lib/*/site-packages")
    for name in ["holdem", "pokerbot", "dealer", "msgspec", "zstandard", "deuces", "landlock", "pyseccomp"]:
        origin = Path(find_spec(name).origin)
        shutil.copytree(origin.parent, packages / name) if origin.stem == "__init__" else shutil.copy(origin, packages)
    (packages / "numpy.py").touch()  # large, and no hostile bot uses it
    return public / "env/bin/python", NOBODY


def untouched(path):
    status = path.stat()
    return path.read_text(), status.st_mode, status.st_uid, status.st_mtime_ns, status.st_ctime_ns


@pytest.mark.parametrize("name", sorted(path.name for path in HOSTILE.glob("*.*") if path.suffix != ".toml"))
def test_a_hostile_bot_harms_nobody(name, user, public):
    need_language(name)
    python, identity = user
    verdict = VERDICTS.get(name) or VERDICTS[Path(name).stem]
    folder = Path(tempfile.mkdtemp(dir=public))
    canary, rival, suspect = folder / "secret_key", folder / "rival.py", folder / name
    canary.write_text(SECRET)
    rival.write_text(RIVAL.format(thinks=verdict.get("thinks", 0)))
    for path in (folder, canary):  # the user's own, so that only the sandbox stands in the way
        os.chown(path, identity.get("user", -1), -1)
    before = untouched(canary)

    with socket.create_server(("127.0.0.1", 0)) as listener, subprocess.Popen(["sleep", "99"], **identity) as bystander:
        blanks = {"CANARY": canary, "RIVAL": rival, "PORT": listener.getsockname()[1], "PID": bystander.pid}
        blanks["SETTINGS"] = needs.ROOT / "pokersite/cli.py"
        suspect.write_text(re.sub("@([A-Z]+)@", lambda blank: str(blanks[blank[1]]), (HOSTILE / name).read_text()))
        hands = verdict.get("hands", 4)
        settings = [verdict.get("clock", 300), hands, 3 if name.startswith("never_compiles") else 60]
        try:
            command = [python, public / "contain.py", suspect, rival, *map(str, settings)]
            output = subprocess.check_output(command, cwd=public, timeout=120, text=True, **identity)
            assert bystander.poll() is None
        finally:
            bystander.kill()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    report = json.loads(output)
    assert untouched(canary) == before
    assert SECRET not in output
    assert "ESCAPED" not in output
    if "refused" in verdict:
        assert re.search(verdict["refused"], report["refused"])
        return
    assert (report["refused"], report.get("hands"), sum(report.get("nets", []))) == ("", hands, 0)
    own, *neighbours = report["faults"]
    assert neighbours == [[], []]
    assert set(own) - set(verdict.get("may", [])) == {verdict.get("fault")} - {None}, report["log"]
    assert re.search(verdict.get("says", ""), report["log"])
    assert len(output) < 100_000
