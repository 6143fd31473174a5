"""From the home page to the end of a match."""

import shlex

from playwright.sync_api import expect

from games.fairplay.cli import main as verify
from tests.support.api import started
from tests.support.browser import PHONE
from tests.support.streams import Remote
from tests.web.looking import assert_presentable, button, heading, link, match_id_of, player_of, settled


def test_a_newcomer_is_playing_against_bots_after_one_click(visit, server):
    page = visit("/")
    expect(page.get_by_text("UNO is a trademark of Mattel")).to_be_visible()
    assert_presentable(page)

    button(page, "Play against bots").dblclick()

    expect(page.get_by_role("toolbar", name="Your hand")).to_be_visible()
    (match,) = player_of(page, server).get("/matches")["results"]
    assert [seat["bot"] for seat in match["seats"]] == [None, "easy", "normal"]
    assert match["clock"]["bot_seconds"] == 2
    page.get_by_role("tab", name="Match").click()
    expect(page.locator("code")).to_contain_text(f"--seed-hash {match['seed_hash']} --luck {match['you']['luck']}")


def test_two_browsers_finish_a_match_through_a_server_restart(position, sit, server):
    table = position("red-1 wild blue-draw2 blue-1", "red-2 blue-4 yellow-9", draw_pile=["green-6"], scores=[0, 190])
    anna, bruno = sit(table, 0, reduced_motion="no-preference"), sit(table, 1, viewport=PHONE)

    def turn(page, *names):
        version = table.view()["version"]
        settled(page, version)
        for name in names:
            button(page, name).press("Enter")  # clicks this quick could count as double taps
        settled(page, version + 1)

    turn(anna, "red 1")
    turn(bruno, "red 2")

    for page in (anna, bruno):
        page.console.allow("net::ERR_(CONNECTION|INCOMPLETE_CHUNKED|EMPTY_RESPONSE)")
        # The page's slow check of the view would hide a stream that never came back.
        page.route(f"**/api/v1/matches/{table.id}", lambda route: route.abort("connectionrefused"))
    server.kill()
    try:
        expect(bruno.get_by_text("Reconnecting…")).to_be_visible()
    finally:
        server.start()
    turn(anna, "Wild", "Blue")
    for page in (anna, bruno):
        expect(page.get_by_text("Reconnecting…")).to_have_count(0)

    turn(bruno, "Draw a card")
    turn(bruno, "Pass")
    turn(anna, "UNO!", "blue Draw Two")
    turn(bruno, "Take 2 cards")
    turn(anna, "blue 1")

    expect(heading(anna, "You won!")).to_be_visible()
    expect(heading(bruno, "Anna won")).to_be_visible()
    expect(bruno.locator(".log li")).to_have_count(9)  # the deal and eight moves, each once
    assert_presentable(bruno)


def test_a_friend_joins_by_link_both_can_verify_the_match_and_they_play_again(visit, server, tmp_path):
    anna = visit("/new")
    anna.get_by_label("Your name").fill("Anna")
    anna.get_by_text("Adjust the clock").click()
    anna.get_by_label("Time for a turn").select_option(label="5 minutes")
    anna.get_by_text("Adjust the rules").click()
    anna.get_by_label("Cards dealt to each").fill("4")
    assert_presentable(anna)
    button(anna, "Create the match").click()
    invitation = anna.get_by_label("Invitation link").input_value()
    assert_presentable(anna)

    bruno = visit(invitation.lower(), viewport=PHONE)
    expect(heading(bruno, "Anna invites you to play")).to_be_visible()
    expect(bruno.get_by_text("5 minutes a turn")).to_be_visible()
    bruno.get_by_label("Your name").fill("Bruno")
    assert_presentable(bruno)
    button(bruno, "Join").click()
    match_id = match_id_of(bruno)
    expect(anna.get_by_role("toolbar", name="Your hand: 4 cards")).to_be_visible()
    player_of(bruno, server).move(match_id, "resign")

    for page in (anna, bruno):  # each saw the seed's hash before sending luck, and can hold the server to both
        page.get_by_role("tab", name="Match").click()
        _, _, filename, *pinned = shlex.split(page.locator("code").inner_text())
        with page.expect_download() as download:
            button(page, "Download the match").click()
        download.value.save_as(tmp_path / filename)
        assert pinned[::2] == ["--seed-hash", "--luck"]
        assert verify([str(tmp_path / filename), *pinned]) == 0

    button(anna, "Rematch").click()
    button(bruno, "Join the rematch").click()
    for page in (anna, bruno):
        expect(page.get_by_role("toolbar")).to_be_visible()
    assert match_id_of(anna) == match_id_of(bruno) != match_id
    assert player_of(bruno, server).view(match_id_of(bruno))["you"]["luck"]


def test_an_invitation_to_a_correspondence_match_arrives_at_home_and_becomes_your_turn(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    home = visit("/", bruno, viewport=PHONE)
    expect(home.get_by_text("No match is waiting for your move.")).to_be_visible()

    form = visit("/new", anna)
    form.get_by_role("radio", name="Correspondence").check()
    form.get_by_role("radio", name="Classic").check()
    form.get_by_label("Find a player by name").fill("nobody")
    expect(form.get_by_text("No registered player has such a name.")).to_be_visible()
    form.get_by_label("Find a player by name").fill(f" @{bruno.profile['username'].upper()} ")
    button(form, f"Bruno @{bruno.profile['username']}").click()
    button(form, "Create the match").click()
    match_id = match_id_of(form)

    match, orders = anna.view(match_id), anna.get(f"/matches/{match_id}/orders")
    assert (match["preset"], match["rules"]["max_partijas"], match["clock"]["turn_seconds"]) == ("classic", None, 86400)
    assert {name for name, value in orders.items() if value is True} == {"call_uno", "catch", "jump_in"}
    anna.put(f"/matches/{match_id}/orders", {})

    expect(heading(home, "Invitations")).to_be_visible()
    home.get_by_role("link", name="Anna").click()
    button(home, "Join").click()
    expect(home.get_by_role("toolbar")).to_be_visible()
    bruno.put(f"/matches/{match_id}/orders", {})
    home.go_back()
    while (match := anna.view(match_id))["partija"]["turn"] == 0:
        anna.move(match_id, match["you"]["legal_moves"][-1])

    expect(home.get_by_role("heading", level=2).first).to_have_text("Your turn")
    expect(home.get_by_role("link", name="Anna").get_by_role("timer")).to_contain_text("hr left")
    assert_presentable(home)


def test_a_public_match_is_found_in_the_lobby_watched_and_ranked(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    match_id = anna.create(visibility="public")["id"]
    page = visit("/lobby")
    button(page, "Continue as a guest").click()
    page.get_by_role("link", name="1 of 2 seats taken").click()
    expect(page.get_by_text("stay on this page to watch")).to_be_visible()

    bruno.post(f"/matches/{match_id}/join")
    expect(page.get_by_text("You are watching.")).to_be_visible()
    expect(page.get_by_role("toolbar")).to_have_count(0)
    bruno.move(match_id, "resign")
    expect(heading(page, "Anna won")).to_be_visible()

    for _ in range(5):
        table = started(anna, bruno)
        table.play_enough_to_be_rated()
        table.move(1, "resign")
    link(page, "Leaders").click()
    rating = anna.get("/me")["rating"]
    expect(page.get_by_role("row", name=f"@{anna.profile['username']} {rating} 5")).to_be_visible()
    assert_presentable(page)


def test_wrong_codes_and_private_matches_are_explained(visit, server):
    page = visit("/", Remote.guest(server))
    page.console.allow("status of 404")
    page.get_by_label("Have a code or a link?").fill(f" {server.url}/j/NOSUCH99/ ")
    button(page, "Join").click()
    expect(heading(page, "No match has this code")).to_be_visible()
    assert page.url.endswith("/j/NOSUCH99")

    page.goto(f"/m/{Remote.guest(server).create()['id']}")
    expect(heading(page, "This match is not here")).to_be_visible()


def test_an_ended_match_is_replayed_step_by_step(position, sit):
    table = position("red-1 red-2", "red-3 blue-4 blue-6", rules={"max_partijas": 1})
    table.play_on()
    page = sit(table, viewport=PHONE)

    button(page, "Replay").click()
    expect(page.get_by_role("toolbar", name="Your hand: 2 cards")).to_be_visible()
    expect(page.get_by_role("img", name="Top card: red 5")).to_be_visible()
    button(page, "Next step").dblclick()
    expect(page.get_by_role("img", name="Top card: red 3")).to_be_visible()
    button(page, "Previous step").click()
    expect(page.locator(".prompt")).to_have_text("Step 2 of 4 Anna played red 1.")
    assert_presentable(page)
    page.get_by_role("slider").press("End")
    expect(page.locator(".prompt")).to_contain_text("Anna won the match!")
