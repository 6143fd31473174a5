"""A person can see what happened, on a small phone too."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.web.looking import assert_presentable, button, card, heading, link, settled

SMALL, TALL = {"width": 375, "height": 553}, {"width": 390, "height": 720}
SEVEN = "blue-1 blue-2 blue-3 blue-4 green-1 green-2 green-3"

# Whether the top and the bottom of an element are on the screen, with nothing lying over them.
IS_UNCOVERED = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [y + 3, y + height - 3].every((at) => element.contains(document.elementFromPoint(x + width / 2, at)));
}"""


def assert_in_plain_sight(*parts):
    for part in parts:
        expect(part).to_be_visible()
        assert part.evaluate(IS_UNCOVERED), part


def let_time_pass(table, seconds):
    table.seats[0].post(f"/sandbox/matches/{table.id}/advance", {"seconds": seconds})


def table_parts(page):
    """What a move cannot be chosen without."""
    drawing = page.locator(".turn-moves button").first
    return page.locator(".active-color"), page.locator(".hand button").last, drawing, button(page, "UNO!")


@pytest.mark.parametrize("size", [SMALL, TALL], ids=["small", "tall"])
def test_a_challenges_verdict_and_the_shown_hand_stay_above_the_hand_until_the_next_move(position, sit, size):
    table = position(SEVEN, "wild-draw4 red-1 red-2 yellow-1 yellow-2 yellow-3 yellow-4", "green-7 green-8", turn=1)
    table.move(1, {"type": "play", "card": "wild-draw4", "color": "blue"})
    page = sit(table, 2, viewport=size)
    button(page, "Challenge").click()

    verdict = page.locator(".incident")
    expect(verdict).to_contain_text("Cēsis challenged: Bruno was bluffing!")
    expect(verdict.locator(".card")).to_have_count(6)
    assert_in_plain_sight(verdict, *table_parts(page))
    button(page, "Draw a card").press("Enter")
    expect(verdict).to_have_count(0)


def test_a_timeout_is_still_told_when_the_turn_is_back(position, sit):
    table = position(SEVEN, "red-1 red-2 red-3", clock={"turn_seconds": 600})
    page = sit(table, viewport=SMALL)
    settled(page, table.view()["version"])
    let_time_pass(table, 601)
    settled(page, table.move(1, {"type": "play", "card": "red-1"})["match"]["version"])
    assert_in_plain_sight(page.get_by_text("You ran out of time"), *table_parts(page))


@pytest.mark.parametrize("size", [SMALL, TALL], ids=["small", "tall"])
def test_coming_back_to_a_stand_in_shows_its_moves_as_its_own_and_leaves_the_table_in_sight(position, sit, size):
    reds = "red-1 red-2 red-3 red-4 red-6 red-7 red-8"
    table = position(reds, "red-0 blue-1 blue-2", "red-9 red-9 green-9", clock={"max_timeouts": 1})
    let_time_pass(table, 86401)
    table.move(1, {"type": "play", "card": "red-0"})
    table.move(2, {"type": "play", "card": "red-9"})
    page = sit(table, viewport=size)

    expect(page.get_by_role("region", name="Since you last played")).to_be_visible()
    expect(page.locator(".log li").first).to_contain_text("Anna’s stand-in bot played")
    expect(page.locator(".log")).to_contain_text("Cēsis played red 9.")
    assert_in_plain_sight(button(page, "Take my seat back"), *table_parts(page))
    assert_presentable(page)


def test_the_end_of_a_partija_covers_no_seat(position, sit):
    page = sit(position("red-1", "blue-9 wild"), viewport=SMALL)
    card(page, "red 1").click()
    expect(page.get_by_role("toolbar", name="Your hand: 7 cards")).to_be_visible()
    assert_in_plain_sight(page.locator(".news"), page.locator(".top .seat"), *table_parts(page))


def test_with_ten_seats_a_thread_leads_from_each_line_to_its_own_name(position, sit):
    table = position("red-1", *(f"blue-{number}" for number in range(1, 10)))
    table.move(0, {"type": "play", "card": "red-1"})
    page = sit(table, viewport=PHONE, locale="lv")
    page.locator("[role=tab][id$=scores]").click()
    expect(page.locator(".chart .line")).to_have_count(10)
    lines = page.locator(".chart .line").evaluate_all("""(lines) => lines.map((line) => {
        const [end, thread, label] = ["circle", "line", "text"].map((name) => line.querySelector(name));
        const { y, height } = label.getBBox();
        const [from, to] = [thread.y1, thread.y2].map(({ baseVal }) => baseVal.value);
        return { joined: from === end.cy.baseVal.value && y < to && to < y + height, to, words: label.textContent };
    })""")
    assert all(line["joined"] for line in lines)
    assert [int(line["words"].split()[0]) for line in sorted(lines, key=lambda line: line["to"])] == [*range(9, -1, -1)]


def test_a_replay_has_an_address_and_back_returns_to_the_match(position, sit):
    table = position("red-1 red-2", "red-3 blue-4 blue-6", rules={"max_partijas": 1})
    table.play_on()
    page = sit(table)
    button(page, "Replay").click()
    button(page, "Next step").click()
    page.wait_for_url("**?replay=0&step=2")
    page.reload()
    expect(page.locator(".prompt")).to_have_text("Step 2 of 4 Anna played red 1.")
    page.go_back()
    expect(heading(page, "You won!")).to_be_visible()

    page.goto(f"/m/{table.id}?replay=x&step=999")
    expect(page.locator(".prompt")).to_contain_text("Step 4 of 4")
    button(page, "Close").click()
    expect(heading(page, "You won!")).to_be_visible()


def test_an_unknown_address_says_so_and_leads_home(visit):
    page = visit("/no/such/page")
    page.console.allow("status of 404")
    expect(heading(page, "There is no such page")).to_be_visible()
    expect(link(page, "Home")).to_have_attribute("href", "/")


def test_the_top_card_is_in_sight_with_a_large_hand_on_the_smallest_phone(position, sit):
    table = position(f"{SEVEN} {SEVEN}", "red-1 red-2", "red-3 red-4", clock={"turn_seconds": 86400})
    top = sit(table, viewport=SMALL).locator(".top-again")
    assert_in_plain_sight(top)
    expect(top).to_contain_text("5")
