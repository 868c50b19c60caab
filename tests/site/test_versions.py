import io
import stat
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.errors import RefusedError
from dealer import sandbox
from dealer.languages import LANGUAGES
from dealer.sources import Limits
from dealer.starters import STARTERS
from submissions import check, code, tasks, versions
from submissions.models import Blob, Player, Version
from tests.dealer.tables import need_language
from tests.site import room

CALLER = room.CALLER.encode()


def checked(version):
    tasks.check_version(version.pk)
    return Version.objects.get(pk=version.pk)


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def upload(owner, name, content, **fields):
    return room.browser(owner).post("/dashboard/upload/", {"file": SimpleUploadedFile(name, content)} | fields)


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("source", "status", "verdict"),
    [
        (room.CALLER, "passed", "No faults."),
        ("def bet(s): return 1 / 0 if s.hand_number == 3 else s.to_call", "passed", "Warning:"),
        ("def bet(s): return 1 / 0", "failed", "It faulted on"),
        ("def bet(s) return 0", "failed", "does not load: SyntaxError: expected ':' (mine.py, line 1)"),
        ("import os\ndef bet(s): os._exit(1)", "failed", "It was benched"),
    ],
)
def test_the_verdict(alice, source, status, verdict):
    version = checked(room.submit(alice, source, entry="mine.py"))
    assert (version.status, bool(version.player.current)) == (status, status == "passed")
    assert verdict in version.verdict
    assert ('File "mine.py"' in version.details) == ("/ 0" in source or "s) " in source)


def test_a_compiler_error_names_the_authors_file_and_line(alice):
    need_language("bot.cpp")
    version = checked(room.submit(alice, "int bet(GameState &state) {\n  return nope;\n}", entry="my bot.cpp"))
    assert "my bot.cpp:2:10: error: 'nope' was not declared" in version.verdict
    assert "/" not in version.details


def test_a_failed_or_late_version_never_replaces_a_working_one(alice):
    early, good, bad = room.submit(alice), room.submit(alice, room.FOLDER), room.submit(alice, "oops")
    for version in (good, early, bad):
        checked(version)
    assert Player.objects.get().current == good


def test_a_version_deleted_during_its_check_stays_deleted(alice, monkeypatch):
    version = room.submit(alice)
    monkeypatch.setattr(check, "judge", lambda _: versions.delete(version) or check.Verdict(True, ""))
    assert (checked(version).status, Player.objects.get().current) == ("deleted", None)


@pytest.mark.parametrize("key", STARTERS)
def test_one_click_makes_a_starter_a_working_player(alice, key):
    need_language(f"bot{STARTERS[key].language.suffix}")
    room.browser(alice).post(f"/starters/{key}/adopt/")
    assert "No faults." in checked(Version.objects.get()).verdict
    download = room.browser().get(f"/starters/{key}.zip").content
    assert upload(alice, "starter.zip", download).status_code == 302
    assert len(set(Version.objects.values_list("digest", flat=True))) == 1


@pytest.mark.parametrize(
    "files",
    [
        {"bot.py": CALLER, "data/x": b"1"},
        {
            "mine/bot.py": CALLER,
            "mine/data/x": b"1",
            "mine/": b"",
            "__MACOSX/mine/._bot.py": b"?",
            "mine/.DS_Store": b"?",
        },
        {"a\\b\\bot.py": CALLER, "a\\b\\data\\x": b"1"},
        {"./bot.py": CALLER, "./data/x": b"1", "./.git/HEAD": b"?"},
    ],
)
def test_zips_as_people_make_them_give_the_same_files(alice, files):
    upload(alice, "Mine.ZIP", zipped(files))
    assert dict(code.files(Version.objects.get())) == {"bot.py": CALLER, "data/x": b"1"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("Bot.PY", "def bet(state):\n    return state.to_call\n"),
        ("my bot (2).js", "function bet(state) {\n  return state.to_call\n}\n"),
        ("x.cpp", "#include <string>\nint bet(GameState &state) {\n  return state.to_call;\n}\n"),
    ],
)
def test_source_with_a_byte_order_mark_and_windows_line_ends_works(alice, name, source):
    need_language(name)
    upload(alice, name, source.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "No faults." in checked(Version.objects.get()).verdict


@pytest.mark.parametrize(
    ("entry", "source"),
    [
        ("bot.py", "table = open('data/table.bin', 'rb').read()\ndef bet(s): return s.to_call + table[49_999_999]"),
        (
            "bot.js",
            "const t = require('fs').readFileSync('data/table.bin')\nbet = (s) => s.to_call + t[49999999]",
        ),
        (
            "bot.cpp",
            'std::vector<char> t(50000000, 9); auto n = fread(t.data(), 1, t.size(), fopen("data/table.bin", "rb"));\n'
            "int bet(GameState &s) { return s.to_call - t.back(); }",
        ),
    ],
)
def test_a_50_mb_table_is_opened_by_its_relative_path(alice, entry, source):
    need_language(entry)
    upload(alice, "bot.zip", zipped({entry: source, "data/table.bin": bytes(50_000_000)}))
    assert "No faults." in checked(Version.objects.get()).verdict


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("bot.rb", b"x", "must end in .py, .cpp, .js"),
        ("bot.py", b"", "empty"),
        ("bot.zip", b"not a zip", "cannot be read as a zip"),
        (
            "bot.zip",
            zipped({"bot.py": CALLER * 9})[:50] + zipped({"bot.py": CALLER * 9})[60:],
            "cannot be read as a zip",
        ),
        ("bot.zip", zipped({"a.py": CALLER, "b.py": CALLER}), "there is no bot.py"),
        ("bot.zip", zipped({"bot.py": CALLER, "bot.js": CALLER}), "keep one"),
        ("bot.zip", zipped({"bot.py": CALLER, "../x": b""}), "leaves the bot"),
        ("bot.zip", zipped({"bot.py": CALLER, "/etc/x": b""}), "leaves the bot"),
        ("bot.zip", zipped({"bot.py": CALLER, link("x"): b"/etc/passwd"}), "symbolic link"),
        ("bot.zip", zipped({"bot.py": CALLER, "x": b"", "x/y": b""}), "both a file and a folder"),
        ("bot.zip", zipped({"bot.py": CALLER, "big": bytes(2**20)}), "may have 1 MB"),
        ("bot.zip", zipped({"bot.py": CALLER} | {str(n): b"" for n in range(5)}), "may have 5 files"),
        ("bot.zip", zipped({f".git/{n}": b"" for n in range(500)}), "may have 5 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_refused_with_its_cause(alice, settings, name, content, why):
    settings.BOT_LIMITS = Limits(megabytes=1, files=5)
    assert why in upload(alice, name, content).text
    assert not Player.objects.exists()


def test_a_missing_toolchain_or_sandbox_is_named_at_upload(alice, monkeypatch):
    monkeypatch.setattr(LANGUAGES["js"], "tool", "no-such-node")
    assert "need no-such-node, which is not installed" in upload(alice, "bot.js", b"x").text
    assert upload(alice, "bot.py", CALLER).status_code == 302
    monkeypatch.setattr(sandbox, "problem", lambda: "the sandbox needs Linux")
    assert "Docker" in upload(alice, "bot.py", CALLER).text


def test_players_and_submissions_are_limited(alice, settings, clock):
    settings.MAX_PLAYERS, settings.VERSIONS_AN_HOUR = 2, 3
    first, _ = room.submit(alice, name="one"), room.submit(alice, name="two")
    with pytest.raises(RefusedError, match="may have 2 Players"):
        room.submit(alice, name="three")
    room.browser(alice).post(f"/players/{first.player_id}/retire/")
    room.submit(alice, name="three")
    assert room.browser(alice).post(f"/players/{first.player_id}/unretire/").status_code == 400
    with pytest.raises(RefusedError, match="3 Versions an hour"):
        room.submit(alice, name="TWO")
    clock.advance(minutes=61)
    assert room.submit(alice, name="TWO").number == 2


def test_source_changes_download_roll_back_and_delete(alice):
    room.player(alice, "x = '<script>'\n" + room.CALLER)
    bot, browser = room.player(alice, "x = 2\n" + room.CALLER), room.browser(alice)
    base = f"/players/{bot.pk}/versions"
    assert "&lt;script&gt;" in browser.get(f"{base}/1/").text
    assert '<span class="gi">+x = 2</span>' in browser.get(f"{base}/2/?diff").text
    assert zipfile.ZipFile(io.BytesIO(browser.get(f"{base}/2/download/").content)).read("bot.py").startswith(b"x = 2")
    browser.post(f"{base}/1/roll-back/")
    assert Player.objects.get().current.number == 1
    browser.post(f"{base}/1/delete/")
    assert (Player.objects.get().current.number, Blob.objects.count()) == (2, 1)
    assert (browser.post(f"{base}/1/roll-back/").status_code, browser.get(f"{base}/1/download/").status_code) == (
        400,
        404,
    )


def test_the_api_takes_an_upload_and_gives_its_verdict(alice, bob):
    made = room.api(alice).post("/api/versions", {"file": SimpleUploadedFile("x.py", CALLER), "name": "shark"})
    assert (made.status_code, made.json()["status"]) == (202, "checking")
    version = checked(Version.objects.get())
    url = f"/api/players/{version.player_id}/versions/1"
    assert (room.api(alice).get(url).json()["status"], room.api(bob).get(url).status_code) == ("passed", 404)
    stolen = room.api(bob).post("/api/versions", {"file": SimpleUploadedFile("x.py", CALLER), "owner": "alice"})
    assert stolen.status_code == 400


def test_each_user_has_one_check_at_a_time(alice, bob, monkeypatch):
    monkeypatch.setattr(tasks.check_version, "delay", (woken := []).append)
    first, second, other = room.submit(alice), room.submit(alice), room.submit(bob)
    assert woken == [first.pk, other.pk]
    checked(first)
    assert woken[2:] == [second.pk]


def test_builds_that_are_not_current_are_removed_after_a_while(alice, settings, monkeypatch):
    old, new = (checked(room.submit(alice, source)) for source in (room.FOLDER, room.CALLER))
    monkeypatch.setattr("dealer.builds.UNUSED_SECONDS", -1)
    code.prune_builds()
    assert [(settings.DATA_DIR / "builds" / version.digest).exists() for version in (old, new)] == [False, True]
