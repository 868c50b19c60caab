import pytest
from playwright.sync_api import sync_playwright

from tests import needs
from tests.live.sites import new_site

# Without these, Chromium tries to reach its makers.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(autouse=True)
def _sandbox(needs_sandbox):
    pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with new_site(tmp_path_factory.mktemp("site"), "--demo", POKERSITE_MAX_MEGABYTES="2") as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    path = needs.program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(chromium, site):
    """A page that must have no console error, and make no request to another site."""
    context = chromium.new_context(base_url=site.url, viewport={"width": 1440, "height": 900})
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.problems = []
    context.on("console", lambda message: message.type == "error" and page.problems.append(message.text))
    context.on("weberror", lambda error: page.problems.append(str(error.error)))
    context.on(
        "request", lambda request: request.url.startswith((site.url, "data:")) or page.problems.append(request.url)
    )
    yield page
    context.close()
    assert page.problems == []
