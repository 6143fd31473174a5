"""A tap does what the person meant, or says why not."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.services import wait_until
from tests.web.looking import assert_presentable, button, card, newest_line, settled

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


def play(name, **more):
    return {"type": "play", "card": name, **more}


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def prompt(page):
    return page.locator(".prompt")


def hold_first(page, pattern, method="POST"):
    """Keeps the first such request from the server until the function that it returns is called."""
    held = []
    page.route(
        pattern, lambda route: route.fallback() if held or route.request.method != method else held.append(route)
    )

    def release():
        wait_until(lambda: page.title() and held)
        held[0].continue_()

    return release


def test_a_late_catch_is_too_late_and_no_button_takes_anothers_place(position, sit):
    table = position("blue-1 blue-2 blue-3", "red-1 red-2", turn=1, draw_pile=["yellow-7"])
    table.move(1, play("red-1"))
    page = sit(table, viewport=PHONE)
    catch, draw = middle(button(page, "Catch Bruno!")), middle(button(page, "Draw a card"))
    version = table.move(1, "call_uno")["match"]["version"]
    settled(page, version)

    page.mouse.click(*catch)
    expect(prompt(page)).to_contain_text("Too late")
    assert_presentable(page)
    page.mouse.click(*draw)
    settled(page, version + 1)
    assert middle(button(page, "Draw a card")) == draw != middle(button(page, "Pass"))
    card(page, "blue 1").click(force=True)
    expect(prompt(page)).to_contain_text("That card cannot be played now.")
    page.mouse.click(*draw)
    expect(prompt(page)).to_contain_text("That move cannot be made now.")
    assert table.view()["version"] == version + 1


def test_a_catch_that_the_call_overtakes_is_too_late(position, sit):
    table = position("blue-1 blue-2 blue-3", "red-1 red-2", turn=1)
    table.move(1, play("red-1"))
    page = sit(table)
    page.console.allow("status of 409")
    release = hold_first(page, "**/moves")
    button(page, "Catch Bruno!").click()
    table.move(1, "call_uno")
    release()
    expect(prompt(page)).to_contain_text("Too late")


def test_uno_tapped_while_the_play_is_on_its_way_is_called_and_a_second_card_is_answered(position, sit):
    table = position("red-1 red-2", "red-3 red-4 red-6")
    page = sit(table)
    release = hold_first(page, "**/moves")
    card(page, "red 1").click()
    expect(prompt(page)).to_contain_text("Sending…")
    card(page, "red 2").click()
    expect(prompt(page)).to_contain_text("your move was already on its way")
    button(page, "UNO!").click()
    release()
    expect(newest_line(page)).to_have_text("Anna called UNO!")
    assert (table.view()["partija"]["exposed"], table.view()["you"]["hand"]) == (None, ["red-2"])


def test_a_card_tapped_while_a_catch_is_on_its_way_is_played(position, sit):
    table = position("red-3 blue-2 blue-3", "red-1 red-2", turn=1)
    table.move(1, play("red-1"))
    page = sit(table)
    release = hold_first(page, "**/moves")
    button(page, "Catch Bruno!").click()
    card(page, "red 3").click()
    release()
    expect(newest_line(page)).to_contain_text("Anna played red 3.")
    assert table.view()["seats"][1]["card_count"] == 3


def test_offline_a_tap_says_so_at_once_and_the_complaint_ends_with_the_outage(position, sit):
    table = position("red-1 red-2 red-3", "red-6 red-7")
    page = sit(table)
    page.console.allow("ERR_")
    settled(page, table.view()["version"])
    page.clock.install()
    page.context.set_offline(True)
    card(page, "red 1").click()
    expect(prompt(page)).to_contain_text("No connection. Still trying")
    wait_until(lambda: page.clock.fast_forward(5000) or "cannot be reached" in prompt(page).inner_text(), seconds=30)

    page.context.set_offline(False)
    expect(prompt(page)).to_contain_text("is back now. Try again.")
    card(page, "red 1").press("Enter")  # under the stopped clock, any second click is a double tap
    expect(newest_line(page)).to_contain_text("Anna played red 1.")
    expect(prompt(page)).not_to_contain_text("connection")


def test_orders_on_two_devices_keep_each_others_changes_and_a_failed_save_is_seen(position, sit):
    table = position("red-1 red-2 red-3", "red-6 red-7")
    path = f"/matches/{table.id}/orders"
    page = sit(table, viewport=PHONE)
    page.get_by_role("tab", name="Orders").click()
    call, catch = (page.get_by_role("switch", name=name) for name in ("Call UNO for me", "Catch"))
    expect(call).not_to_be_checked()

    table.seats[0].patch(path, {"call_uno": True})
    catch.check()
    expect(call).to_be_checked()
    assert {name for name, value in table.seats[0].get(path).items() if value is True} == {"call_uno", "catch"}
    table.seats[0].patch(path, {"catch": False})
    page.evaluate(COME_BACK)
    expect(catch).not_to_be_checked()

    page.console.allow("ERR_")
    page.route("**/orders", lambda route: route.abort())
    place = middle(catch)
    page.mouse.click(*place)
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(catch).not_to_be_checked()
    assert middle(catch) == place
    assert_presentable(page)


def test_settings_send_only_what_was_changed_and_follow_another_device(visit, account):
    anna = account("Anna")
    channel = anna.post("/me/channels", {"type": "email", "kinds": ["invited", "your_turn"]}, 201)
    page = visit("/settings", anna)
    call, catch = (page.get_by_role("switch", name=name) for name in ("Call UNO for me", "Catch"))
    page.locator(".channel summary").click()

    anna.patch("/me", {"orders": {"call_uno": True}})
    anna.patch(f"/me/channels/{channel['id']}", {"kinds": ["invited"], "enabled": False})
    catch.check()
    page.locator(".channel details").get_by_role("switch").last.check()
    expect(call).to_be_checked()
    expect(page.locator(".channel").get_by_role("switch", checked=True)).to_have_count(2)
    (stored,) = anna.get("/me/channels")["results"]
    assert (stored["enabled"], len(stored["kinds"]), "your_turn" in stored["kinds"]) == (False, 2, False)

    anna.patch("/me", {"orders": {"catch": False}})
    page.evaluate(COME_BACK)
    expect(catch).not_to_be_checked()


def test_a_form_saved_again_while_its_first_save_is_on_its_way_keeps_the_later_words(visit, account):
    anna = account("Anna")
    page = visit("/settings", anna)
    field = page.get_by_label("Your name")
    expect(field).to_have_value("Anna")
    release = hold_first(page, "**/me", "PATCH")
    for name in ("Ana", "Annija"):
        field.fill(name)
        field.press("Enter")
    release()
    wait_until(lambda: page.title() and anna.get("/me")["display_name"] == "Annija", seconds=30)


def test_the_second_half_of_a_double_tap_does_not_undo_the_first(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    page = visit(f"/p/{bruno.id}", anna)
    x, y = middle(page.get_by_role("button", name="Add"))
    devtools = page.context.new_cdp_session(page)
    now, withdrawals = page.evaluate("Date.now() / 1000"), []
    page.on("request", lambda request: request.method == "DELETE" and withdrawals.append(request))

    def tap(count, at):
        """Stamped with its own time, so that a slow machine cannot stretch the double tap."""
        for kind in ("mousePressed", "mouseReleased"):
            place = {"x": x, "y": y, "button": "left", "clickCount": count}
            devtools.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **place})

    tap(1, now)
    withdraw = page.get_by_role("button", name="Withdraw")
    expect(withdraw).to_be_visible()
    tap(2, now + 0.2)
    assert_presentable(page)
    assert not withdrawals
    tap(1, now + 1)
    expect(withdraw).to_have_count(0)


def test_messages_typed_while_one_is_on_its_way_follow_it_and_a_refused_one_comes_back(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    match_id = anna.create(invite=[bruno.id])["id"]
    bruno.post(f"/matches/{match_id}/join")
    page = visit(f"/m/{match_id}", anna)
    page.get_by_role("tab", name="Chat").click()
    field = page.get_by_role("textbox")
    release = hold_first(page, "**/messages")
    for text in ("Hello", "Good luck"):
        field.fill(text)
        field.press("Enter")
    release()
    expect(page.get_by_role("log").locator("li bdi").filter(has_not_text="Anna")).to_have_text(["Hello", "Good luck"])

    page.console.allow("status of 429")
    page.route("**/messages", lambda route: route.fulfill(status=429, json={"code": "rate_limited", "detail": "Wait."}))
    field.fill("Again")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Wait.")
    expect(field).to_have_value("Again")
