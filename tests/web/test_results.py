"""What the table says once a match has ended."""

from playwright.sync_api import expect

from tests.support.api import started
from tests.support.browser import PHONE
from tests.web.looking import assert_presentable, button, heading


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
