import pytest

from games.actions import housekeeping
from players.models import Report
from players.social import reports
from tests.support.api import Caller, guest, registered, started
from tests.support.staff import Staff, staff_log

pytestmark = pytest.mark.django_db

RUDE = "<script>alert('rude')</script>"


class Quarrel:
    def __init__(self):
        self.anna, self.pest = registered(), registered("pest")
        self.table = started(self.anna, self.pest, visibility="public", chat="text")
        self.say(self.anna, "Her own words")
        self.body = {"player": "pest", "reason": "abuse", "match_id": self.table.id, "text": "<i>See this</i>"}
        self.body["message_id"] = self.say(self.pest, RUDE)["id"]

    def say(self, caller, text, expect=201):
        return caller.post(f"/matches/{self.table.id}/messages", {"text": text}, expect)

    def report(self, expect=201, by=None, **changes):
        return (by or self.anna).post("/reports", self.body | changes, expect)

    def page(self):
        return f"players/report/{self.report()['id']}"


@pytest.fixture
def quarrel():
    return Quarrel()


def test_the_front_page_queues_reports_with_their_evidence_as_text(quarrel):
    page = quarrel.page()
    moderator = Staff("view_report", "handle_report")
    for shown in (moderator.get(""), moderator.get("players/report/"), moderator.get(f"{page}/change/")):
        assert f"Reported: {RUDE}" in shown.text
        assert "<i>See this</i>" in shown.text
        assert "<script>alert" not in shown.html
    assert "Her own words" in shown.text
    front = moderator.get("").text
    assert ("1 Open reports" in front, "Mute…" in front, "Suspend…" in front) == (True, True, False)
    assert "rude" not in Staff("view_match").get("").text

    moderator.do(page, "dismiss")
    assert "rude" not in moderator.get("").text
    assert "The report is closed." in moderator.get(f"{page}/do/mute/").text


def test_a_report_shows_the_ten_messages_that_followed_however_slowly(quarrel, time):
    for number in range(1, 12):
        time.passes(minutes=1)
        quarrel.say(quarrel.anna, f"Reply {number}.")
    shown = Staff().get(f"{quarrel.page()}/change/").text
    assert ("Reply 10." in shown, "Reply 11." in shown) == (True, False)


def test_a_mute_lasts_its_time(quarrel, time):
    Staff().do(quarrel.page(), "mute", hours=2)
    assert quarrel.say(quarrel.pest, "More", 403)["code"] == "muted"
    assert quarrel.pest.get("/me")["muted_until"] == time.later(hours=2)
    logged = f"Muted the player for 2 h. The report was about Player {quarrel.pest.id[:8]}."
    assert (Report.objects.get().status, staff_log()) == ("muted", [logged])
    time.passes(hours=2)
    quarrel.say(quarrel.pest, "Sorry")


@pytest.mark.parametrize("answers", [{}, {"username_too": "on"}])
def test_a_name_is_reset_everywhere(quarrel, answers):
    Staff().do(quarrel.page(), "reset_name", **answers)
    shown = quarrel.table.view()["seats"][1]["player"]
    assert shown["display_name"].startswith("Player ")
    assert (shown["username"] == "pest") == bool(quarrel.anna.get("/players?q=pest")["results"]) == (not answers)


def test_suspending_needs_its_own_permission(quarrel):
    page = quarrel.page()
    Staff("view_report", "handle_report").get(f"{page}/do/suspend/", 403)
    Staff("view_report", "suspend_player").do(page, "suspend")
    assert (quarrel.pest.get("/me", 403)["code"], Report.objects.get().status) == ("suspended", "suspended")


def test_a_report_keeps_what_it_reported_when_both_accounts_are_gone(quarrel, time):
    page = quarrel.page()
    assert [each["reason"] for each in quarrel.anna.get("/me/data")["account"]["reports"]] == ["abuse"]
    assert quarrel.pest.get("/me/data")["account"]["reports"] == []
    for caller in (quarrel.pest, quarrel.anna):
        caller.call("DELETE", "/me", expect=204)
    staff = Staff()
    text = staff.get(f"{page}/change/").text
    assert (RUDE in text, "@pest" in text, "Her own words" in text) == (True, True, False)

    staff.do(page, "dismiss")
    time.passes(days=366)
    housekeeping.clean_up()
    assert not Report.objects.exists()


def test_a_report_must_hold_together(quarrel):
    assert "message_id" in quarrel.report(400, message_id=quarrel.body["message_id"] - 1)["errors"]
    assert "message_id" in quarrel.report(400, by=guest())["errors"]
    assert "match_id" in quarrel.report(400, match_id=None)["errors"]
    assert "match_id" in quarrel.report(400, player=guest().id)["errors"]
    assert "player" in quarrel.report(400, by=quarrel.pest)["errors"]


def test_a_repeat_is_filed_once_and_open_reports_are_limited(quarrel, monkeypatch):
    monkeypatch.setattr(reports, "MOST_OPEN_REPORTS", 1)
    first, again = (quarrel.anna.post("/reports", quarrel.body, 201, headers={"Idempotency-Key": "k"}) for _ in "12")
    assert first == again
    assert quarrel.report(409)["code"] == "limit_reached"


def test_anybody_can_read_the_operators_address(settings, client):
    assert Caller().get("/contact") == {"email": None}
    settings.UNO13_CONTACT_EMAIL = "table@example.com"
    assert Caller().get("/contact") == {"email": "table@example.com"}
    assert "table@example.com" in client.get("/").text
