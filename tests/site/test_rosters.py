import csv
import io

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from submissions import versions
from tests.site import events, room
from tournaments import entrants, roster, sheet
from tournaments.models import Entry

CLEAN = 'username,email,name\nada,ada@example.com,"Lovelace, Ada"\nzoe,,Zoë\n'


@pytest.mark.parametrize(
    "text",
    [
        'Class of 2027;;\r\n;;\r\nName;E-Mail;USERNAME\r\n"Lovelace, Ada";ada@example.com; ada \r\n;;\r\nZoë;;zoe',
        "sep=\t\nUser name\temail\tFull name\tNotes\nada\tada@example.com\tLovelace, Ada\nzoe\t\tZoë\tlate\n\n",
        "Team;;\nlogin;mail;name\nada;ada@example.com;Lovelace,\N{NO-BREAK SPACE}Ada\nzoe;;Zoë",
        'team,username,email,name,notes\nA,ada,ada@example.com,"Lovelace,\nAda","Paid,\nin cash"\nB,zoe,,Zoë',
    ],
)
def test_a_roster_as_spreadsheets_save_it_reads_like_a_clean_one(text):
    assert [row[1:] for row in sheet.parse(text)] == [row[1:] for row in sheet.parse(CLEAN)]


def test_a_roster_is_previewed_and_then_loaded_whole_or_not_at_all(admin, alice, settings):
    settings.HAS_MAIL_SERVER = True
    event, browser = events.announce(), room.browser(admin)
    url = f"/admin/tournaments/event/{event.pk}/roster/"

    def preview(content):
        return browser.post(url, {"file": SimpleUploadedFile("roster.csv", content)})

    assert "save it as CSV UTF-8" in preview(CLEAN.encode("cp1252")).text
    assert "No row has a column called username" in preview(b"a,b\n1,2").text
    bad = browser.post(url, {"text": CLEAN + "no good,,\nada,,\nbea,nonsense,\n"}).context["outcomes"]
    assert [outcome.row.line for outcome in bad if outcome.failed] == [4, 5, 6]
    assert preview(CLEAN.encode("utf-16")).context["text"] == CLEAN
    text = preview((CLEAN + "ALICE,,\n").encode("utf-8-sig")).context["text"]
    assert (User.objects.count(), Entry.objects.count(), mail.outbox) == (2, 0, [])
    browser.post(url, {"text": text})
    assert [str(entry.player) for entry in entrants.entries(event)] == ["ada", "zoe", "alice"]
    assert [letter.to for letter in mail.outbox] == [["ada@example.com"]]
    links = {
        row["username"]: row["link"]
        for row in csv.DictReader(io.StringIO(browser.get(url.replace("roster/", "links.csv")).text))
    }
    zoe = room.browser()
    zoe.post(zoe.get(links["zoe"]).url, {"password1": "a new one 77", "password2": "a new one 77"})
    assert (set(links), zoe.login(username="zoe", password="a new one 77")) == ({"ada", "zoe"}, True)
    assert room.submit(User.objects.get(username="zoe")).player == entrants.entries(event)[1].player


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.encode("utf-16")[:-1], "not UTF-8 text"),
        (b"u\0s\0e\0r\0\n\0a\0", "NUL characters"),
        ("".encode("utf-8-sig"), "No row has a column called username"),
        (b"username,name\nada,Lovelace, Ada", "more cells than the header"),
        (b'username,name\nada,"Ada\nzoe,Zoe\n', "A quote is not closed"),
        (b"username,name\n,Ada", "It has no username"),
        (b"username,email\nada,ada.example.com", "Email: Enter a valid"),
        ("username\nzoë".encode(), "Username: "),
    ],
)
def test_a_roster_that_cannot_be_loaded_names_the_cause(admin, content, cause):
    url = f"/admin/tournaments/event/{events.announce().pk}/roster/"
    text = room.browser(admin).post(url, {"file": SimpleUploadedFile("roster.csv", content)}).text
    assert (cause in text, "Enter all" in text) == (True, False)


def test_a_roster_enters_the_player_that_a_user_is_working_on(alice, bob):
    room.submit(alice, name="shark"), room.player(bob, name="fish")
    outcomes = roster.load(events.announce(), sheet.parse("user,bot\nalice\nbob,fsih"), for_real=False)
    assert [outcome.text for outcome in outcomes] == [
        "Enters alice/shark, which has no working bot yet.",
        "Enters bob/fsih, which has no working bot yet.",
    ]


def test_a_player_with_no_version_yet_has_a_dashboard(alice):
    player = versions.player_named(alice, "alice")
    assert "no Version that has passed" in room.browser(alice).get("/dashboard/").text
    for page in ("", "versions/", "log/", "settings/"):
        assert room.browser(alice).get(player.get_absolute_url() + page).status_code == 200
