"""Finding strangers to play."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.services import wait_until
from tests.support.streams import Remote
from tests.web.looking import assert_presentable, button, link, match_id_of, player_of


def waiting(caller):
    return [(each["pace"], each["size"]) for each in caller.get("/seeks?status=waiting")["results"]]


def test_two_newcomers_press_play_now_and_sit_at_one_table_with_a_whole_turn(visit, server):
    anna, bruno = visit("/"), visit("/", locale="lv", viewport=PHONE)
    button(anna, "Play now").click()
    expect(anna.get_by_text("Looking for players…")).to_be_visible()
    assert_presentable(anna)
    button(bruno, "Spēlēt tūlīt").click()
    for page in (anna, bruno):
        expect(page.get_by_role("toolbar")).to_be_visible()
    assert match_id_of(anna) == match_id_of(bruno)
    expect(anna.get_by_role("timer").first).to_contain_text("0:5")


def test_bots_are_offered_after_a_short_wait_and_the_seek_ends(visit, server):
    page = visit("/sign-in", Remote.guest(server))
    page.clock.install()
    page.goto("/play")
    page.get_by_label("Players").select_option("3")
    anna = player_of(page, server)
    wait_until(lambda: waiting(anna) == [("live", 3)])
    expect(button(page, "Play against bots")).to_have_count(0)
    page.clock.fast_forward(10_000)
    button(page, "Play against bots").click()
    assert [seat["bot"] for seat in anna.view(match_id_of(page))["seats"]] == [None, "normal", "normal"]
    assert waiting(anna) == []


def test_leaving_the_page_in_any_way_ends_the_seek(visit, server):
    anna = Remote.guest(server)
    page = visit("/", anna)
    for leave in (lambda: link(page, "Back").click(), lambda: page.goto("/lobby")):
        with page.expect_response(
            lambda response: "/api/v1/seeks/" in response.url and response.request.method == "GET"
        ):
            page.goto("/play")
        leave()
        wait_until(lambda: waiting(anna) == [], seconds=20)


def test_a_daily_seek_waits_on_the_home_page_until_it_is_stopped_or_paired(visit, server):
    anna, bruno = Remote.guest(server), Remote.guest(server)
    bruno.patch("/me", {"display_name": "Bruno"})
    page = visit("/play", anna)
    button(page, "Find a daily match").click()
    button(page, "Stop looking").click()
    expect(button(page, "Stop looking")).to_have_count(0)
    assert waiting(anna) == []
    button(page, "Play now").click()
    button(page, "Find a daily match").click()
    expect(page.get_by_text("Looking for a daily match for 2")).to_be_visible()
    assert_presentable(page)
    bruno.post("/seeks", {"size": 2, "pace": "daily"}, 201)
    expect(page.locator(".match-row")).to_contain_text("Bruno")
    expect(button(page, "Stop looking")).to_have_count(0)
