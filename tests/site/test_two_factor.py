import base64
import re
import time

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.auth import get_user

from tests.site import room


def after_password(user, page="/accounts/login/"):
    browser = room.browser()
    form = browser.get(page, follow=True).wsgi_request.get_full_path()
    return browser, browser.post(form, {"login": user.username, "password": room.PASSWORD})


@pytest.fixture
def enrolled(admin, settings):
    """An authenticator app, and the recovery codes."""
    settings.MFA_TOTP_TOLERANCE = 1  # or the test would fail when it straddles a half minute
    browser, _ = after_password(admin)
    browser.post("/accounts/reauthenticate/", {"password": room.PASSWORD})
    secret = re.search(r'value="([A-Z2-7]{32})"', browser.get("/accounts/2fa/totp/activate/").text)[1]
    app = TOTP(base64.b32decode(secret), 6, SHA1(), 30)
    browser.post("/accounts/2fa/totp/activate/", {"code": app.generate(time.time()).decode()})
    return app, browser.get("/accounts/2fa/recovery-codes/download/").text.split()


@pytest.mark.parametrize("page", ["/accounts/login/", "/admin/login/"])
def test_a_password_is_not_enough_once_an_app_is_enrolled(admin, enrolled, page):
    browser, response = after_password(admin, page)
    assert response.url == "/accounts/2fa/authenticate/"
    assert "Incorrect code" in browser.post(response.url, {"code": "wrong"}).text
    assert get_user(browser).is_anonymous
    browser.post(response.url, {"code": enrolled[0].generate(time.time() + 30).decode()})
    assert browser.get("/admin/").status_code == 200


def test_a_recovery_code_works_once(admin, enrolled):
    for works in (True, False):
        browser, response = after_password(admin)
        browser.post(response.url, {"code": enrolled[1][0]})
        assert get_user(browser).is_authenticated == works
