"""Friends, a player's page, blocks, reports and chat."""

from playwright.sync_api import expect

from tests.support.api import started
from tests.support.browser import PHONE
from tests.web.looking import assert_presentable, button, heading, link, match_id_of


def test_two_become_friends_and_one_picks_the_other_for_a_match(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    bruno.patch("/me", {"display_name": "Ņurka"})
    page = visit("/friends", anna, viewport=PHONE)
    page.get_by_label("Find a player by name").fill("nur")
    link(page, "Ņurka").click()
    button(page, "Add as a friend").click()
    expect(button(page, "Withdraw the request")).to_be_visible()
    assert_presentable(page)

    other = visit("/", bruno, viewport=PHONE, locale="lv")
    link(other, "Tev ir draudzības uzaicinājums.").click()
    button(other, "Pieņemt").click()
    expect(button(other, "Beigt draudzību")).to_be_visible()
    assert_presentable(other)

    page.goto("/new")
    page.get_by_role("button", name="Ņurka").click()
    assert_presentable(page)
    page.locator("form .primary").click()
    assert [each["id"] for each in anna.view(match_id_of(page))["invited"]] == [bruno.id]


def test_a_players_page_leads_to_an_invitation(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    page = visit(f"/p/{bruno.profile['username']}", anna)
    link(page, "Invite to a match").click()
    expect(page.get_by_role("button", name="Bruno", pressed=True)).to_be_visible()


def test_a_pest_is_heard_reported_and_blocked(visit, account):
    anna, pest = account("Anna"), account("Pest")
    table = started(anna, pest)
    path, rude = f"/matches/{table.id}/messages", "<img src=x onerror=alert(1)> loser"
    pest.post(path, {"text": rude}, 201)
    page = visit(f"/m/{table.id}", anna, viewport=PHONE)
    expect(page.get_by_role("tab", name="Chat 1")).to_be_visible()
    pest.post(path, {"phrase": "oops"}, 201)
    page.get_by_role("tab", name="Chat 2").click()
    lines = page.get_by_role("log").get_by_role("listitem")
    expect(lines).to_contain_text([rude, "Oops!"])

    page.get_by_label("Your message").fill("Please stop")
    page.get_by_label("Your message").press("Enter")
    expect(lines).to_have_count(3)
    assert len({each.bounding_box()["y"] for each in page.get_by_role("navigation").get_by_role("link").all()}) == 1
    expect(page.get_by_label("Your message")).to_have_value("")
    assert_presentable(page)
    assert table.view()["you"]["unread"] == 0

    button(lines.first, "Report").click()
    button(page, "Send the report").click()
    expect(page.get_by_text("Reported. Thank you.")).to_be_visible()
    first = anna.get(f"/matches/{table.id}/messages")["results"][0]
    (report,) = anna.get("/me/data")["account"]["reports"]
    assert (report["match_id"], report["message_id"]) == (table.id, first["id"])

    link(page.locator(".felt"), "Pest").click()
    expect(heading(page, "Against you")).to_be_visible()
    button(page, "Block").click()
    button(page.get_by_role("dialog"), "Block").click()
    expect(button(page, "Unblock")).to_be_visible()
    link(page, "Back to the match").click()
    page.get_by_role("tab", name="Chat").click()
    expect(lines).to_have_text(["Anna Please stop"])


def test_strangers_talk_in_phrases_each_in_their_own_language(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    match_id = anna.create(visibility="public", size=3)["id"]
    bruno.post(f"/matches/{match_id}/join")
    hers, his = visit(f"/m/{match_id}", anna), visit(f"/m/{match_id}", bruno, locale="lv")
    button(hers, "Good luck!").click()
    expect(his.get_by_role("log")).to_contain_text("Anna Veiksmi!")
    expect(hers.get_by_label("Your message")).to_have_count(0)
    anna.post(f"/matches/{match_id}/leave", expect=204)  # or it would stay in the other tests' lobby
