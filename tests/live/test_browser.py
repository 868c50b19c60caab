import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.site import Member, until
from tests.site.room import CALLER, PASSWORD, SHOVER

expect.set_options(timeout=90_000)

# Axe's time goes on each element's contrast, and a list of hands is one row fifty times over.
VIOLATIONS = """
axe.run({exclude: ".hands tbody tr:nth-child(n + 9)"}, {resultTypes: ["violations"], preload: false, selectors: false})
    .then(({violations}) => violations.flatMap(({nodes}) => nodes.map((node) => [node.html, node.failureSummary])))
"""


def sign_up(page, name):
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill(name)
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", PASSWORD)
    page.get_by_role("button", name="Sign Up").click()


def upload(page, code):
    page.goto("/dashboard/")
    page.get_by_label("Bot", exact=True).set_input_files(
        {"name": "mine.py", "mimeType": "text/plain", "buffer": code.encode()}
    )
    page.get_by_role("button", name="Upload").click()


def test_a_stranger_signs_up_uploads_a_bot_watches_it_act_and_opens_its_hand(page):
    sign_up(page, "stranger")
    upload(page, "def bet(state) return 0")
    expect(page.locator("#verdict")).to_contain_text("SyntaxError")
    upload(page, "def bet(state):\n    print('<b>hello</b>')\n    return state.to_call")
    page.get_by_role("link", name="Watch it play").click()
    expect(page.locator(".seat.own .card:not(.back)")).to_have_count(2)
    page.wait_for_function("() => /^stranger (calls|checks)/.test(document.querySelector('.commentary')?.textContent)")
    page.get_by_role("link", name=re.compile(r"^Hand \d")).click()
    expect(page.locator(".transcript")).to_contain_text("stranger")
    expect(page.locator(".transcript pre").first).to_have_text("<b>hello</b>")

    place = page.get_by_label("Place in the hand")
    page.locator(".transcript button").first.click()
    for key, frame in [("ArrowRight", "1"), ("ArrowRight", "2"), ("ArrowLeft", "1")]:
        page.keyboard.press(key)
        expect(place).to_have_value(frame)
    place.press("End")
    expect(page.locator(".commentary")).to_contain_text("wins")
    expect(page.locator(".seat.winner").first).to_be_visible()
    expect(page.locator(".transcript [aria-current]")).to_be_in_viewport()


def test_watchers_see_the_same_hand_and_survive_a_restart(page, site):
    page.goto("/watch/")
    expect(page.locator(".room section")).to_have_count(3)
    one = page.context.new_page()
    one.goto(page.get_by_role("link", name="Demo heads-up").get_attribute("href"))
    links = [page.get_by_label("Demo heads-up").locator(".quiet a"), one.locator(".caption a")]
    before = until(lambda: len(hands := {link.get_attribute("href") for link in links}) == 1 and hands.pop())
    site.stop()
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    site.start()
    for link in links:
        expect(link).not_to_have_attribute("href", before)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.problems[:] = [each for each in page.problems if "WebSocket connection" not in each]  # while it was down

    one.get_by_role("button", name="Pause").click()
    expect(one.get_by_role("button", name="Play")).to_be_visible()
    one.get_by_role("button", name="Back to live").click()
    expect(one.get_by_role("button", name="Pause")).to_be_visible()
    expect(one.get_by_role("button", name="Back to live")).to_be_hidden()
    site.shell("Table.objects.filter(name='Demo pot-limit').update(state='closed')")
    expect(page.locator(".room section")).to_have_count(2)
    page.goto("/watch/?user=admin")
    expect(page.get_by_text("Not at a table just now.")).to_be_visible()


def test_the_projector_rotates_through_the_tables_beside_the_standings(page):
    page.clock.install()
    page.goto("/watch/projector/")
    title = page.locator(".caption h2 a")
    first = title.text_content()
    until(lambda: page.clock.fast_forward(5000) or title.text_content() != first)
    expect(page.locator(".seat").first).to_be_visible()
    expect(page.locator("#leaders")).to_contain_text("house:")


def test_a_person_plays_a_house_bot_through_a_reload(page):
    sign_up(page, "person")
    page.get_by_role("button", name="house:caller").click()
    status, cards = page.get_by_role("status"), page.locator(".seat.own .card")
    expect(status).to_have_text("Your turn.")
    expect(page.locator(".seat:not(.own) .card.back")).to_have_count(2)
    held = cards.all_text_contents()
    page.keyboard.press("c")
    expect(page.locator(".board-cards .card")).to_have_count(3)
    page.reload()
    expect(status).to_have_text("Your turn.")
    assert cards.all_text_contents() == held
    page.get_by_role("button", name="Pot 3").click()
    expect(page.get_by_role("button", name="Bet 20")).to_be_visible()
    page.get_by_label("Raise to").select_text(), page.keyboard.type("34\n")  # digits that are hotkeys elsewhere
    expect(page.locator(".pots")).to_have_text("Pot 88")
    expect(status).to_have_text("Your turn.")
    page.keyboard.press("4"), page.keyboard.press("r")
    expect(page.locator(".commentary")).to_contain_text("wins")
    page.get_by_role("link", name="Hands so far").click()
    expect(page.locator("tbody tr").last).to_contain_text("2,000")


def test_a_person_is_told_of_a_timeout_and_of_a_match_that_ended_while_they_were_away(page, site):
    sign_up(page, "dozer")
    scene = site.get(
        "/hands/" + until(lambda: re.search(r"/hands/(\d+/\d+/)", site.get("/hands/").text))[1] + "scene.json"
    ).json()
    turn = {"turn": 1, "to_call": 5, "min_raise": 15, "max_raise": 995, "pot": 15, "bet": 5, "seconds": 0}
    connections = [
        {"AuthSuccess": None, "YourTurn": turn, "Move": scene},
        {"Error": "You have no seat at this table."},
    ]
    sockets = []

    def serve(socket):
        messages = [json.dumps({"kind": kind, "value": value}) for kind, value in connections[len(sockets)].items()]
        socket.on_message(lambda _: list(map(socket.send, messages)))
        sockets.append(socket)

    page.route_web_socket("**/ws/play/*/", serve)
    page.get_by_role("button", name="house:caller").click()
    expect(page.locator(".moves")).to_contain_text("Time ran out, so you folded.")
    sockets[0].close()
    expect(page.get_by_role("status")).to_have_text("You have no seat at this table.")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


def test_the_refill_button_and_an_admin_assigning_a_player(page, site):
    sign_up(page, "broke")
    refill = page.get_by_role("button", name="Refill")
    expect(refill).to_be_disabled()
    admin = page.context.browser.new_context(base_url=site.url).new_page()
    admin.goto("/admin/accounts/user/?q=broke")
    (
        admin.fill("[name=login]", "admin"),
        admin.fill("[name=password]", site.admin_password),
        admin.keyboard.press("Enter"),
    )

    def act(action, **fields):
        admin.locator(".action-select").check()
        admin.select_option("[name=action]", action), admin.click("[name=index]")
        for name, value in fields.items():
            field = admin.locator(f"[name={name}]")
            field.select_option(label=value) if name == "table" else field.fill(value)
        admin.get_by_role("button", name="Confirm").click()
        expect(admin.locator(".messagelist .success")).to_be_visible()

    act("adjust_credits", change="-50000", why="Test")
    page.reload(), refill.click()
    expect(page.locator("#balance")).to_have_text("20,000")
    expect(refill).to_be_disabled()

    upload(page, CALLER)
    expect(page.locator("#verdict")).to_contain_text("No faults")
    admin.goto("/admin/submissions/player/?q=broke")
    act("assign", table="Main room 5", seat="7")
    page.goto("/dashboard/")
    expect(page.locator("#players")).to_contain_text("At Main room 5")
    admin.context.close()


@pytest.fixture(scope="module")
def author(site):
    """Someone with something to show on every page, and a name that would be markup."""
    member = Member(site, "author")
    member.submit("/dashboard/profile/", display_name="<img src=x onerror=alert(1)>", about="<script>alert(1)</script>")
    for code in (CALLER, "def bet(s):\n print('<i>')\n return 1 / 0 if s.hand_number % 3 == 0 else s.to_call"):
        member.version = member.upload(code).url.removeprefix(site.url)
    member.player = member.version.partition("versions")[0]
    member.hand = until(lambda: re.search(r"/hands/\d+/\d+/", member.page(f"{member.player}log/")))[0]
    events = site.shell(f"""
from harness.seeding import event, players
field = players(3, {SHOVER!r}, sits=False)
print(event(field, leg_hands=10), event(field, format="freezeout", stack=300, pace=None, no_spoilers=True))""")
    member.round_robin, member.freezeout = (f"/tournaments/{pk}/" for pk in events.split())
    until(lambda: member.page("/tournaments/").count("Finished") == 2)
    return member


def test_the_organiser_plays_the_final_table_which_reveals_the_results(page, site, author):
    assert "Standings" not in site.get(author.freezeout).text
    page.goto(f"/accounts/login/?next={author.freezeout}")
    page.fill("[name=login]", "admin"), page.fill("[name=password]", site.admin_password), page.keyboard.press("Enter")
    page.get_by_role("link", name="Play the final table").click()
    page.get_by_label("Speed").select_option("4")
    expect(page.locator(".hole-cards .card:not(.back)")).to_have_count(6)
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    assert "Standings" in site.get(author.freezeout).text


def test_every_page_is_accessible_and_fits_the_screen(page, site, author):
    axe, looks = Axe().axe_script, [(1440, "light"), (390, "dark")]
    public = ["/", "/watch/", "/watch/projector/", "/leaderboard/", "/players/", "/hands/", "/docs/", "/api/docs"]
    public += [f"/accounts/{name}/" for name in ("login", "signup", "password/reset")]
    public += [
        "/tournaments/",
        author.round_robin,
        f"{author.round_robin}cross-table/",
        author.freezeout,
        "/matches/1/",
    ]
    private = [
        f"/dashboard/{name}"
        for name in ("", "upload/", "statement/", "profile/", "keys/", "team/", "tokens/", "test-games/")
    ]
    private += [f"/accounts/{name}/" for name in ("email", "password/change", "2fa", "logout")]
    private += [author.player + name for name in ("", "versions/", "log/", "settings/")]
    private += [author.version, f"{author.version}?diff", author.hand, "/users/author/", "/hands/?user=author"]
    private += [f"/tables/{author.hand.split('/')[2]}/", "seat"]
    for path in public + private:
        if path == private[0]:
            page.context.add_cookies([{"name": "sessionid", "value": author.cookies["sessionid"], "url": site.url}])
        # A seat is taken only now, because three timeouts would stand the author up.
        response = page.goto(author.submit("/players/1/play/").url if path == "seat" else path)
        assert (path, response.status) == (path, 200)
        assert response.headers["content-security-policy"].startswith("default-src 'self';")
        if path in ("/", "/watch/", author.hand, *private[-2:]):
            page.wait_for_selector(".seat")
        page.locator("details:has(.filters)").evaluate_all("all => all.forEach((each) => (each.open = true))")
        page.evaluate(axe)
        for width, scheme in looks:
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
            assert page.evaluate(VIOLATIONS) == [], (path, width)
        looks.reverse()  # the next page starts in the look that this one ended in
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert page.evaluate(VIOLATIONS), "the check should notice a button with no name"
