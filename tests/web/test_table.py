"""Single moves at the table, from set positions."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.web.looking import assert_presentable, button, card, heading, newest_line, playable, settled


def move_types(table):
    return [entry["type"] for entry in table.log() if entry["by"] == "player" and entry["type"] != "profile"]


def test_only_legal_cards_can_be_tapped_and_pickers_ask_for_a_colour_or_a_seat(position, sit):
    table = position("wild blue-7 green-1 green-2", "blue-1 yellow-1 yellow-2", "blue-2 red-1 red-2", preset="party")
    page = sit(table, viewport=PHONE, has_touch=True)

    expect(playable(page)).to_have_count(1)
    card(page, "green 1").tap(force=True)
    card(page, "Wild").tap()
    expect(page.get_by_role("dialog", name="Choose a colour")).to_be_visible()
    assert_presentable(page)
    button(page, "Blue").tap()
    expect(newest_line(page)).to_have_text(re.compile("Anna played Wild → Blue"))

    table.move(1, {"type": "play", "card": "blue-1"})
    table.move(2, {"type": "play", "card": "blue-2"})
    settled(page, table.view()["version"])
    card(page, "blue 7").tap()
    page.get_by_role("dialog").get_by_role("button", name="Cēsis").tap()

    expect(card(page, "red 2")).to_be_visible()
    assert table.view(2)["you"]["hand"] == ["green-1", "green-2"]
    assert move_types(table) == ["play"] * 4


def test_uno_can_be_called_with_the_play_or_after_it_and_the_forgetful_are_caught(position, sit):
    table = position("red-1 red-2", "red-3 red-4", "red-6 red-7")
    page = sit(table)

    button(page, "UNO!").click()
    card(page, "red 1").click()
    expect(newest_line(page)).to_contain_text("Anna played red 1. Anna called UNO!")

    table.move(1, {"type": "play", "card": "red-3"})
    button(page, "Catch Bruno!").click()
    expect(newest_line(page)).to_contain_text("Anna caught Bruno without UNO! Bruno drew 2 cards.")

    late = position("red-1 red-2", "red-3 red-4")
    page, version = sit(late), late.view()["version"]
    card(page, "red 1").click()
    settled(page, version + 1)
    button(page, "UNO!").click()
    expect(newest_line(page)).to_have_text("Anna called UNO!")


def test_an_identical_card_can_jump_in_out_of_turn(position, sit):
    table = position("red-3 red-4 blue-1", "red-3 blue-2 blue-3", "green-1 green-2", turn=1)
    page = sit(table)
    expect(page.get_by_text("Bruno’s turn")).to_be_visible()
    expect(playable(page)).to_have_count(0)

    table.move(1, {"type": "play", "card": "red-3"})
    expect(page.get_by_text("You can jump in")).to_be_visible()
    playable(page).click()

    expect(newest_line(page)).to_contain_text("Anna jumped in with red 3!")


def test_a_pending_draw_four_says_how_it_can_be_answered(position, sit):
    table = position("blue-draw2 green-1", "wild-draw4 red-1 red-2", turn=1)
    table.move(1, {"type": "play", "card": "wild-draw4", "color": "blue"})
    page = sit(table)

    advice = "+4 from Bruno. You can answer with a raised card, challenge it as a bluff, or accept."
    expect(page.get_by_text(advice)).to_be_visible()
    expect(button(page, "Take 4 cards")).to_be_visible()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"2[34] hr left"))
    assert_presentable(page)
    button(page, "Challenge").click()

    expect(newest_line(page)).to_contain_text("Bruno was bluffing! The hand held red 1 and red 2.")


def test_a_move_whose_body_came_too_late_is_sent_again(position, sit):
    table = position("blue-1 blue-2", "green-1 green-2", draw_pile=["yellow-1"])
    page, version = sit(table), table.view()["version"]
    page.console.allow("408")
    page.route("**/moves", lambda route: route.fulfill(status=408, json={"code": "request_timeout"}), times=1)
    button(page, "Draw a card").click()

    settled(page, version + 1)


def test_a_double_tap_and_a_lost_reply_each_make_one_move(position, sit):
    table = position("blue-1 blue-2", "green-1 green-2", draw_pile=["yellow-1"])
    page = sit(table)
    page.console.allow("ERR_CONNECTION_RESET")
    keys = []

    def lose_the_first_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        reply = route.fetch()
        route.abort("connectionreset") if len(keys) == 1 else route.fulfill(response=reply)

    page.route("**/moves", lose_the_first_reply)
    box = button(page, "Draw a card").bounding_box()
    version = table.view()["version"]
    devtools = page.context.new_cdp_session(page)

    def tap(at):
        """Stamped with its own time, so that a slow machine cannot stretch the double tap."""
        for kind in ("mousePressed", "mouseReleased"):
            place = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
            devtools.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **place})

    now = page.evaluate("Date.now() / 1000")
    tap(now)
    settled(page, version + 1)
    tap(now + 0.2)
    settled(page, version + 1)
    expect(page.locator(".refusal")).to_have_count(0)
    assert move_types(table) == ["draw"]
    assert len(keys) == 2
    assert len(set(keys)) == 1

    tap(now + 1)
    expect(page.locator(".refusal")).to_have_text("That move cannot be made now.")


def test_a_move_that_somebody_got_ahead_of_is_explained(position, sit):
    table = position("red-1 red-2 red-4", "red-3 red-3 blue-3", turn=1)
    table.move(1, {"type": "play", "card": "red-3"})
    page = sit(table)
    page.console.allow("status of 409")

    def jump_in_first(route):
        table.move(1, {"type": "play", "card": "red-3", "uno": True})
        route.continue_()

    page.route("**/moves", jump_in_first, times=1)
    card(page, "red 1").click()

    expect(page.get_by_text("Somebody was quicker")).to_be_visible()
    expect(newest_line(page)).to_contain_text("Bruno jumped in")
    expect(playable(page)).to_have_count(3)


def test_a_partija_can_be_won_by_keyboard_and_is_read_out(position, sit):
    table = position("green-2 wild", "blue-1 green-1 green-3", draw_pile=["yellow-1", "green-4"], turn=1, top="green-5")
    page = sit(table)
    expect(card(page, "Wild")).to_be_visible()

    def press(*keys):
        version = table.view()["version"]
        settled(page, version)
        for key in keys:
            page.keyboard.press(key)
        settled(page, version + 1)

    for _ in range(7):  # the logo, four links, the language, the hand
        page.keyboard.press("Tab")
    expect(card(page, "green 2")).to_be_focused()
    table.move(1, {"type": "play", "card": "green-1"})
    press("d")
    press("p")
    table.move(1, "draw")
    table.move(1, "pass")
    press("End", "Enter", "ArrowRight", "Enter")
    expect(card(page, "green 2")).to_be_focused()
    table.move(1, "draw")
    table.move(1, "pass")
    press("u", "ArrowLeft", "Enter")
    expect(page.locator("[aria-live] p").last).to_have_text("Anna played yellow 1. Anna called UNO!")

    table.move(1, "resign")
    expect(heading(page, "You won!")).to_be_focused()


def test_the_end_of_a_partija_is_animated_and_shows_its_score_sheet_and_the_chart(position, sit):
    table = position("red-1", "blue-9 wild", scores=[20, 30])
    page = sit(table, reduced_motion="no-preference")
    page.evaluate("""() => {
        const { animate } = Element.prototype;
        window.moved = new Set();
        Element.prototype.animate = function (...given) {
            moved.add(this.getAttribute("class"));
            return animate.apply(this, given);
        };
    }""")

    card(page, "red 1").click()
    expect(page.locator(".news")).to_contain_text("Bruno +59")
    page.get_by_role("tab", name="Scores").click()

    expect(page.get_by_role("row", name="Bruno blue 9 and Wild +59")).to_be_visible()
    expect(page.get_by_role("img", name="Chart of the scores").locator("polyline")).to_have_count(2)
    expect(page.get_by_role("toolbar", name="Your hand: 7 cards")).to_be_visible()
    assert {"card red", "card back flying"} <= set(page.evaluate("[...moved]"))
    assert_presentable(page)


def test_standing_orders_and_a_plan_play_for_the_seat_at_a_live_table(position, sit):
    table = position("red-1 blue-4", "red-3 blue-2 blue-3", turn=1, clock={"turn_seconds": 600})
    page = sit(table)

    page.get_by_role("tab", name="Orders").click()
    page.get_by_role("switch", name="Call UNO for me").check()
    button(page, "Make a plan…").click()
    button(page, "Leave this plan").click()
    expect(page.get_by_text("Your plan takes your turns.")).to_be_visible()
    assert_presentable(page)
    assert table.seats[0].get(f"/matches/{table.id}/orders")["call_uno"]
    table.move(1, {"type": "play", "card": "red-3"})

    expect(page.get_by_role("toolbar", name="Your hand: 1 card")).to_be_visible()
    page.get_by_role("tab", name="Moves").click()
    expect(newest_line(page)).to_contain_text("Anna played red 1. Anna called UNO! (By your plan or orders.)")


def test_an_absent_player_is_told_takes_the_seat_back_and_can_resign(position, sit):
    table = position("blue-1 blue-2", "green-1 green-2", clock={"turn_seconds": 600, "max_timeouts": 1})
    page = sit(table, viewport=PHONE)
    expect(page.get_by_role("timer")).to_be_visible()

    table.seats[0].post(f"/sandbox/matches/{table.id}/advance", {"seconds": 601})
    expect(page.get_by_role("alert")).to_contain_text("a bot is playing for you")
    button(page, "Take my seat back").click()
    expect(newest_line(page)).to_have_text("Anna is back.")
    expect(page.get_by_role("alert")).to_have_count(0)

    page.get_by_role("tab", name="Match").click()
    button(page, "Resign").click()
    button(page.get_by_role("dialog"), "Resign").click()
    expect(heading(page, "Bruno won")).to_be_visible()


def test_a_full_table_in_latvian_fits_a_phone_and_names_stay_text(position, sit):
    hand = " ".join(f"{color}-{number}" for color in ("red", "blue", "green") for number in (1, 2, 3, 4, 6, 7, 8))
    table = position(hand, *(f"yellow-{number} yellow-{number}" for number in range(1, 10)), turn=1, top="yellow-0")
    hostile = "<img src=x onerror=alert(1)>{card}$&"
    table.seats[1].patch("/me", {"display_name": hostile})
    page = sit(table, viewport=PHONE, locale="lv")

    expect(page.get_by_role("toolbar", name="Tavā rokā: 21 kārts")).to_be_visible()
    expect(page.locator(".prompt")).to_contain_text(f"Gājiens: {hostile}")
    table.move(1, {"type": "play", "card": "yellow-1"})

    expect(newest_line(page)).to_contain_text(f"{hostile} izspēlēja: dzeltenā 1.")
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("html")).to_have_attribute("lang", "lv")
    assert_presentable(page)


@pytest.mark.parametrize("size", [(360, 640), (740, 360)], ids=str)
def test_a_full_table_and_a_long_hand_leave_the_buttons_in_view_on_a_phone(position, sit, size):
    long_hand = " ".join(f"{color}-{number}" for color in ("red", "green", "yellow") for number in range(1, 9))
    table = position(long_hand, *(f"blue-{number}" for number in range(1, 10)), top="red-9")
    page = sit(table, viewport={"width": size[0], "height": size[1]})
    for part in (button(page, "Draw a card"), card(page, "yellow 8"), page.locator(".discards")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert_presentable(page)


def test_what_the_staff_did_is_not_put_down_to_the_player(position, sit, server):
    table = position("red-1 blue-2 blue-3", "red-3 red-4", "green-1 green-2")
    acts = f"force_timeout(match_id='{table.id}', turn_version=2); put_bot_in_seat(match_id='{table.id}', seat=0)"
    server.site.run("shell", "--command", f"from games.actions.interventions import *; {acts}")
    page = sit(table)
    expect(page.get_by_role("alert")).to_contain_text("The staff have put a bot in your seat.")
    expect(page.locator(".log li", has_text="The staff stepped in.")).to_have_count(2)
    expect(page.locator(".log")).not_to_contain_text("ran out of time")
