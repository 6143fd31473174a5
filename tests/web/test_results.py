"""What the table says once a match has ended."""

from playwright.sync_api import expect

from tests.games.tournaments.events import Event
from tests.support.api import started
from tests.support.browser import PHONE
from tests.web.looking import assert_presentable, button, heading, link


def test_the_result_ranks_the_players_with_their_rating_changes_and_a_rematch_can_be_declined(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    table = started(anna, bruno)
    table.play_enough_to_be_rated()
    table.move(0, "resign")

    page = visit(f"/m/{table.id}", anna, viewport=PHONE)
    expect(page.locator(".standings li")).to_contain_text(["Bruno", "Anna"])
    expect(page.locator(".standings .change")).to_have_text(["rating +138", "rating −73"])
    assert_presentable(page)

    button(page, "Rematch").click()
    expect(heading(page, "Waiting for players")).to_be_visible()
    rematch = table.view(1)["rematch"]
    bruno.post(f"/matches/{rematch}/leave", expect=204)
    for each in (page, visit(f"/m/{rematch}", bruno)):
        expect(each.get_by_text("The rematch was declined.")).to_be_visible()


def test_matches_against_bots_are_counted_apart(visit, account):
    anna = account("Anna")
    started(anna, bots=["easy", "easy"]).move(0, "resign")
    page = visit("/leaderboard", anna)
    expect(heading(page, "Against bots")).to_be_visible()
    assert_presentable(page)


def test_the_result_is_by_rank_and_not_by_seat(position, sit):
    table = position("red-1", "blue-1", "blue-2", scores=[190, 70, 115], rules={"max_partijas": 1})
    table.move(0, {"type": "play", "card": "red-1"})
    expect(sit(table).locator(".standings strong")).to_have_text(["71", "117", "190"])


def test_the_result_follows_its_rematch_which_keeps_the_orders(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    table = started(anna, bruno)
    bruno.put(f"/matches/{table.id}/orders", {"call_uno": True})
    table.move(0, "resign")
    rematch = anna.post(f"/matches/{table.id}/rematch")["id"]

    page = visit(f"/m/{table.id}", bruno)
    button(page, "Join the rematch").click()
    page.get_by_role("tab", name="Orders").click()
    expect(page.get_by_role("switch", name="Call UNO for me")).to_be_checked()
    page.go_back()
    expect(link(page, "Go to the rematch")).to_be_visible()
    anna.move(rematch, "resign")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(link(page, "See how the rematch ended")).to_have_attribute("href", f"/m/{rematch}")
    expect(page.get_by_role("button", name="rematch")).to_have_count(0)


def test_the_rematch_that_a_tournaments_table_offers_is_played_outside_the_tournament(visit, account):
    event = Event([account("Anna"), account("Bruno")], organiser=account("Ilze"), rounds=1)
    (table,) = event.running()
    table.move(1, "resign")
    page = visit(f"/m/{table.id}", table.seats[0])
    button(page, "Rematch").click()
    expect(heading(page, "Waiting for players")).to_be_visible()
    rematch = table.seats[1].post(f"/matches/{table.id}/rematch")
    assert (rematch["status"], rematch["tournament"]) == ("active", None)
