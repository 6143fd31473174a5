"""Playing slowly, by plans."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.services import wait_until
from tests.web.looking import assert_presentable, button, card, link, match_id_of, settled

REDS, MORE_REDS = "red-1 red-2 red-3 red-4", "red-6 red-7 red-8 red-9"


def play(name, **more):
    return {"type": "play", "card": name, **more}


def plan_of(table):
    return table.seats[0].get(f"/matches/{table.id}/plan")["plan"]


def leave_plan(table, seat=0, **plan):
    table.seats[seat].put(f"/matches/{table.id}/plan", {"version": table.view(seat)["version"], **plan})


def bar(page):
    return page.get_by_role("region", name="Your plan")


def handle(page, name):
    return page.get_by_role("button", name=f"Move {name}:")


def test_one_tap_leaves_a_plan_and_the_table_says_why_it_stopped(position, sit):
    table = position(REDS, MORE_REDS)
    page = sit(table, viewport=PHONE)
    expect(bar(page)).to_contain_text("No plan")
    card(page, "red 1").click()
    button(page, "Leave a plan").click()
    expect(bar(page)).to_contain_text("Your plan takes your turns.")
    expect(card(page, "red 4")).to_have_accessible_description("Number 1 in your plan")
    assert_presentable(page)

    for name in ("red-6", "red-7", "red-8"):
        table.move(1, play(name, uno=True))
    expect(bar(page)).to_contain_text("stopped because somebody was nearly out")
    expect(page.locator(".plan-mark")).to_have_count(0)


def test_the_hand_is_ranked_by_dragging_and_by_keys_and_nothing_plays_until_it_is_left(position, sit):
    table = position("red-1 red-2 blue-3 wild", MORE_REDS)
    page, version = sit(table, viewport=PHONE), table.view()["version"]
    button(page, "Rank…").click()
    handle(page, "Wild").drag_to(handle(page, "red 2"))
    handle(page, "blue 3").press("Home")
    handle(page, "blue 3").press("ArrowDown")
    expect(handle(page, "blue 3")).to_be_focused()
    page.get_by_label("With Wild").select_option(label="Green")
    button(page, "Keep red 2").click()
    assert_presentable(page)
    assert table.view()["version"] == version

    button(page, "Play this turn by it, and go on").click()
    expect(card(page, "red 2")).to_have_accessible_description("Kept back by your plan")
    cards = [{"card": "wild", "color": "green"}, {"card": "blue-3"}, {"card": "red-2"}, {"card": "red-1"}]
    assert (plan_of(table)["cards"], plan_of(table)["keep"], table.view()["partija"]["color"]) == (
        cards,
        ["red-2"],
        "green",
    )

    button(page, "Rank…").click()
    button(page, "Stop the plan").click()
    expect(bar(page)).to_contain_text("No plan:")


def test_a_ranking_keeps_its_cards_when_the_hand_changes_beneath_it(position, sit):
    table = position("red-1 blue-3", f"red-draw2 {MORE_REDS}", turn=1, preset="classic", draw_pile=["blue-8", "blue-9"])
    page = sit(table)
    button(page, "Rank…").click()
    handle(page, "red 1").press("Home")
    button(page, "Keep blue 3").click()
    table.move(1, play("red-draw2"))
    expect(handle(page, "blue 9")).to_be_visible()
    button(page, "Leave this plan").click()
    plan = wait_until(lambda: plan_of(table))
    assert ([each["card"] for each in plan["cards"]], plan["keep"]) == (
        ["red-1", "blue-3", "blue-9", "blue-8"],
        ["blue-3"],
    )


def test_a_lit_uno_button_calls_when_an_order_plays_the_card(position, sit):
    table = position("red-1 blue-2", MORE_REDS, turn=1)
    path = f"/matches/{table.id}/orders"
    table.seats[0].put(path, {"only_card": True})
    sit(table).get_by_role("button", name="UNO!").click()
    wait_until(lambda: table.seats[0].get(path)["call_uno"])
    assert table.move(1, play("red-6"))["match"]["partija"]["exposed"] is None
    assert table.view()["you"]["hand"] == ["blue-2"]


@pytest.mark.parametrize(("locale", "title"), [("en", "Since you last played"), ("lv", "Kopš tava pēdējā gājiena")])
def test_coming_back_tells_what_happened_and_replays_it(position, sit, locale, title):
    table = position("red-1 red-2", MORE_REDS, turn=1, dealer=1)
    leave_plan(table, wake_at=0)
    table.move(1, play("red-6"))
    table.move(1, play("red-7"))
    page = sit(table, viewport=PHONE, locale=locale)
    recap = page.get_by_role("region", name=title)
    expect(recap).to_contain_text("Bruno +17")
    expect(page.get_by_role("toolbar")).to_be_in_viewport(ratio=1)
    assert_presentable(page)
    if locale == "en":
        expect(recap).to_contain_text("Played for you: red 2 and red 1.")
        expect(recap).to_contain_text("Anna won partija 1.")
        expect(bar(page)).to_contain_text("ended with its partija")
        button(recap, "Watch").click()
        expect(page.locator(".replay")).to_contain_text("Bruno played red 6.")
        button(page, "Close").click()
        settled(page, table.view()["version"])


def test_next_leads_through_the_matches_that_need_something_and_then_home(account, visit):
    anna, bruno = account("Anna"), account("Bruno")
    ids = [anna.create(invite=[bruno.id])["id"] for _ in range(3)]
    for match_id in ids:
        bruno.post(f"/matches/{match_id}/join")
    page = visit("/", anna, viewport=PHONE)
    expect(page.get_by_text("3 matches need a move or a plan.")).to_be_visible()
    link(page, "Next").click()
    seen = []
    for number in range(3):
        page.wait_for_url(lambda url: "/m/" in url and url.rpartition("/")[2] not in seen)
        seen.append(match_id_of(page))
        if number:  # the first is passed over
            bar(page).get_by_role("button").first.click()
            expect(bar(page)).to_contain_text("Your plan takes your turns.")
        button(page, "Next").press("Enter")
    expect(page.get_by_text("1 match needs a move or a plan.")).to_be_visible()
    assert sorted(seen) == sorted(ids)


def test_the_new_match_page_says_how_long_a_slow_match_takes(visit):
    page = visit("/new")
    page.get_by_role("radio", name="Correspondence").check()
    estimate = page.locator(".estimate")
    expect(estimate).to_have_text(re.compile(r"About [3-9] days"))
    page.get_by_text("Adjust the rules").click()
    page.get_by_label("Most partijas").fill("1")
    expect(estimate).to_contain_text("About 1 day,")
