import io
import re
import zipfile

import asyncssh
import pytest
from django.core import mail

from accounts import keys, teams, tokens
from accounts.errors import RefusedError
from accounts.models import SshKey, Token, User
from submissions.models import Blob
from tests.site import room


def sign_up(name, **fields):
    data = {"username": name, "password1": room.PASSWORD, "password2": room.PASSWORD} | fields
    return room.browser().post("/accounts/signup/", data, follow=True)


def public_key(algorithm="ssh-ed25519", **options):
    return asyncssh.generate_private_key(algorithm, comment="me@laptop", **options).export_public_key().decode()


def test_signing_up_needs_no_mail_and_leads_to_the_dashboard():
    assert "50,000" in sign_up("alice").text


@pytest.mark.parametrize("name", ["..", "-x", "é", "a b", "<b>", "house", "Deleted-1", "ALICE", "x" * 31])
def test_odd_and_taken_usernames_are_refused(alice, name):
    assert "errorlist" in sign_up(name).text
    assert User.objects.count() == 1


def test_a_password_is_reset_by_mail():
    sign_up("alice", email="alice@example.com")
    browser = room.browser()
    browser.post("/accounts/password/reset/", {"email": "alice@example.com"})
    form = browser.get(re.search(r"http\S+/key/\S+", mail.outbox[-1].body)[0]).url
    browser.post(form, {"password1": "a new one 77", "password2": "a new one 77"})
    assert browser.login(username="alice", password="a new one 77")


def test_sign_up_can_be_closed(settings):
    settings.SIGNUP_OPEN = False
    assert "closed" in sign_up("alice").text
    assert not User.objects.exists()


@pytest.mark.parametrize("algorithm", ["ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-rsa"])
@pytest.mark.parametrize(
    "mangle",
    [
        str,
        lambda key: f"  \r\n{key.strip()}\r\n\r\n",
        lambda key: "\r\n".join(re.findall(".{1,40}", key.partition(" me@")[0])) + " me@laptop",
        lambda key: "\ufeff" + key[:50] + " " + key[50:].replace(" ", "\t"),
    ],
)
def test_a_key_is_accepted_however_it_was_pasted(alice, algorithm, mangle):
    text = public_key(algorithm)
    key = keys.add_key(alice, mangle(text))
    assert (key.fingerprint, key.name) == (asyncssh.import_public_key(text).get_fingerprint(), "me@laptop")


@pytest.mark.parametrize("form", ["openssh", "pkcs8-pem"])
def test_a_private_key_is_refused_and_neither_stored_nor_echoed(alice, form):
    secret = asyncssh.generate_private_key("ssh-ed25519").export_private_key(form).decode()
    page = room.browser(alice).post(
        "/dashboard/keys/", {"key": secret}, headers={"Referer": "/dashboard/keys/"}, follow=True
    )
    assert "That is a private key" in page.text
    assert secret.splitlines()[1] not in page.text
    assert not SshKey.objects.exists()


def test_weak_broken_and_shared_keys_are_refused(alice, bob):
    text = public_key()
    keys.add_key(alice, text)
    cases = {text: "already on an account", text[:60]: "not a whole", "hello": "not a whole", text * 2: "more than one"}
    for pasted, why in (cases | {public_key("ssh-rsa", key_size=1024): "1024 bits"}).items():
        with pytest.raises(RefusedError, match=why):
            keys.add_key(bob, pasted)


def test_a_token_is_shown_once_stored_hashed_and_revocable(alice):
    browser = room.browser(alice)
    secret = re.search(r"pks_[\w-]+", browser.post("/dashboard/tokens/", {"name": "ci"}).text)[0]
    assert secret not in browser.get("/dashboard/tokens/").text + str(Token.objects.values().get())
    assert tokens.user_of(secret) == alice
    browser.post(f"/dashboard/tokens/{Token.objects.get().pk}/revoke/")
    assert room.browser().get("/api/players", headers={"Authorization": f"Bearer {secret}"}).status_code == 401


def test_up_to_three_teammates_join_by_link(alice):
    link = re.search(r"/join/[\w-]+/", room.browser(alice).get("/dashboard/team/").text)[0]
    codes = [room.browser(room.user(f"mate{index}")).post(link).status_code for index in range(4)]
    assert codes == [302, 302, 302, 400]
    room.browser(alice).post(f"/dashboard/team/{(gone := alice.teammates.first()).pk}/remove/")
    assert room.browser(gone).post(link).status_code == 404


def test_a_teammate_works_on_players_but_does_not_spend_or_manage(alice, bob):
    teams.join(alice, bob)
    bot, browser = room.player(alice), room.browser(bob)
    file = io.BytesIO(room.FOLDER.encode())
    file.name = "bot.py"
    assert browser.post("/dashboard/upload/", {"file": file, "owner": alice.pk}).url == f"/players/{bot.pk}/versions/2/"
    assert browser.get(f"/players/{bot.pk}/log/").status_code == 200
    assert [browser.post(f"/players/{bot.pk}/{action}/").status_code for action in ("settings", "retire")] == [404, 404]


def test_my_data_has_my_code_and_statement(alice):
    room.player(alice, room.FOLDER)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(room.browser(alice).get("/dashboard/my-data.zip"))))
    assert archive.read("code/alice/v1/bot.py").decode() == room.FOLDER
    assert b'"balance": 50000' in archive.read("statement.json")


def test_deleting_my_account_leaves_others_hands_intact_under_an_anonymous_name(alice, bob):
    table = room.table()
    room.player(alice, "def bet(s):\n print('mine')\n return s.to_call", name="shark"), room.player(bob)
    keys.add_key(alice, public_key()), room.settle(), room.run(table, 4)
    browser = room.browser(alice)
    browser.post(browser.get("/dashboard/delete/").url, {"password": room.PASSWORD})
    assert browser.post("/dashboard/delete/", {"username": "wrong"}).status_code == 400
    browser.post("/dashboard/delete/", {"username": "alice"}), room.settle()
    assert (room.seated(), SshKey.objects.count(), Blob.objects.count()) == ({"bob"}, 0, 1)
    for path in (f"/hands/{table.pk}/4/", "/hands/export.phhs", "/leaderboard/", "/api/hands", "/users/bob/"):
        text = room.body(room.browser(bob).get(path))
        assert f"deleted-{alice.pk}" in text
        assert not re.search("alice|shark", text)
    assert sign_up("alice").status_code == 200
    room.assert_books_balance()
