import csv
import re

from playwright.sync_api import expect

from tests.web.looking import assert_presentable, button, heading, link, match_id_of

PHONE = {"viewport": {"width": 390, "height": 720}}


def invitation(page):
    return page.get_by_label("Invitation link").input_value()


def confirm(page, name):
    button(page, name).click()
    button(page.get_by_role("dialog"), name).click()


def test_a_tournament_from_its_creation_to_the_podium(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    bruno.patch("/me", {"display_name": "=Bērziņš"})
    page = visit("/", anna, **PHONE)
    link(page, "Tournaments").click()
    link(page, "New tournament").click()
    page.get_by_label("The tournament's name").fill("<b>Winter</b> cup")
    page.get_by_label("Rounds", exact=True).fill("1")
    page.console.allow("400")
    page.get_by_label("Starts at").fill("2020-01-01T10:00")
    button(page, "Create the tournament").click()
    expect(page.get_by_text("Must be in the future, and within a year.", exact=True)).to_be_visible()
    assert_presentable(page)
    page.get_by_label("Starts at").fill("")
    button(page, "Create the tournament").click()
    expect(heading(page, "<b>Winter</b> cup")).to_be_visible()
    button(page, "Join").click()
    expect(page.get_by_text("You are in.")).to_be_visible()

    uninvited = visit(page.url, bruno)
    uninvited.console.allow("404")
    expect(heading(uninvited, "No such tournament")).to_be_visible()
    invited = visit(invitation(page), bruno)
    button(invited, "Join").click()
    invited.wait_for_url(page.url)
    button(page, "Start now").click()
    page.get_by_role("link", name=re.compile("Round 1")).first.click()
    bruno.move(match_id_of(page), "resign")
    link(page, "To the tournament").click()

    expect(page.get_by_role("list", name="Podium").get_by_role("listitem")).to_have_text(
        [re.compile(r"1\.\s*Anna\s*Points: 6"), re.compile(r"2\.\s*=Bērziņš\s*Points: 0")], timeout=15_000
    )
    button(page, "=Bērziņš").click()
    expect(page.get_by_role("table").get_by_role("link", name=re.compile(r"Anna \(6\)"))).to_be_visible()
    assert_presentable(page)
    with page.expect_download() as saving:
        button(page, "Download as CSV").click()
    saved = saving.value.path().read_bytes().decode()
    assert saved.startswith("\ufeff")
    assert [row[1] for row in csv.reader(saved.splitlines()[1:])] == ["Anna", "'=Bērziņš"]
    button(page, "LV: Latviešu").click()
    expect(heading(page, "Kopvērtējums")).to_be_visible()
    assert_presentable(page)


def test_an_organiser_runs_a_season_without_playing(visit, account):
    organiser, anna, bruno = account("Ilze"), account("Anna"), account("Bruno")
    page = visit("/clubs", organiser, **PHONE)
    page.get_by_label("The club's name").fill("Thursday table")
    button(page, "Found the club").click()
    for member in (anna, bruno):
        theirs = visit("/", member)
        theirs.get_by_label(re.compile("code")).fill(f" {invitation(page)} ")
        button(theirs, "Join").click()
        button(theirs, "Join the club").click()
        expect(heading(theirs, "Members")).to_be_visible()

    link(page, "New club match").click()
    page.get_by_text("I am not playing").click()
    for name in ("Anna", "Bruno"):
        page.get_by_role("button", name=re.compile(f"^{name}")).click()
    button(page, "Create the match").click()
    match_id = match_id_of(page)
    expect(button(page, "Cancel the match")).to_be_visible()
    for member in (anna, bruno):
        member.post(f"/matches/{match_id}/join")
    bruno.move(match_id, "resign")
    link(page, "To the club").click()

    expect(page.get_by_role("row")).to_have_text([re.compile(text) for text in ("Points", r"Anna\s*6", r"Bruno\s*0")])
    assert_presentable(page)
    page.get_by_label("Last day").fill("2020-01-01")
    expect(page.get_by_text("No match ended in that time.")).to_be_visible()
    button(page.get_by_role("listitem").filter(has_text="Bruno"), "Remove").click()
    button(page.get_by_role("dialog"), "Remove").click()
    expect(page.get_by_text("2 members")).to_be_visible()
    theirs.console.allow("404")
    theirs.reload()
    expect(heading(theirs, "No such club")).to_be_visible()
    confirm(page, "Leave the club")
    expect(heading(page, "A new club")).to_be_visible()
    assert anna.get("/clubs?mine=true")["results"][0]["role"] == "organiser"
