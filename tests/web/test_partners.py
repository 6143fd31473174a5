"""Two against two."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.web.looking import assert_presentable, button, match_id_of


def test_friends_choose_a_side_and_the_table_names_the_partner(account, visit):
    anna, bruno, cesis, dita = map(account, ("Anna", "Bruno", "Cilda", "Dita"))
    page = visit("/new", anna, viewport=PHONE)
    page.get_by_role("switch", name="Play in pairs").check()
    button(page, "Create the match").click()
    code = anna.view(match_id_of(page))["join_code"]

    bruno.post("/join", {"code": code, "side": 1})
    button(page, "Side B: Bruno").click()
    expect(button(page, "Side B: Anna + Bruno")).to_have_attribute("aria-pressed", "true")
    assert_presentable(page)
    for late in (cesis, dita):
        late.post("/join", {"code": code})

    expect(page.locator(".side.top .seat")).to_contain_text("Bruno")
    expect(page.locator(".side.top .seat")).to_contain_text("Partner")
    expect(page.locator(".felt").get_by_text("Side A")).to_have_count(2)
    assert_presentable(page)
