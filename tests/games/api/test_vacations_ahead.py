import pytest

from tests.support.api import guest, started

pytestmark = pytest.mark.django_db


def test_a_booked_vacation_stops_the_clock_when_it_begins(time):
    people = guest(), guest()
    table = started(*people)
    seat = table.view()["partija"]["turn"]
    span = {"starts_at": time.later(hours=6), "until": time.later(days=5, hours=6)}
    info = people[seat].put("/me/vacation", {"days": 5, "starts_at": span["starts_at"]})
    assert info == {"until": None, "days_left": 25, "booked": span}
    view = table.view()
    assert (view["seats"][seat]["paused"], view["partija"]["deadline"]) == (None, time.later(days=6))
    time.passes_and_sweeps(hours=6)
    assert table.view()["seats"][seat]["paused"] == "vacation"
    assert people[seat].get("/me/vacation") == {"until": span["until"], "days_left": 25, "booked": None}
    later = {"days": 1, "starts_at": time.later(days=20)}
    assert people[seat].put("/me/vacation", later, 409)["code"] == "limit_reached"


def test_a_booking_is_replaced_or_cancelled_at_no_cost(time):
    people = guest(), guest()
    table = started(*people)
    anna = people[table.view()["partija"]["turn"]]
    for hours in (2, 3):
        assert anna.put("/me/vacation", {"days": 30, "starts_at": time.later(hours=hours)})["days_left"] == 0
    assert anna.delete("/me/vacation", 200) == {"until": None, "days_left": 30, "booked": None}
    assert table.view()["partija"]["deadline"] == time.later(days=1)
    # Today's date, sent as its midnight, means now.
    assert anna.put("/me/vacation", {"days": 1, "starts_at": time.later(hours=-12)})["until"] == time.later(days=1)


@pytest.mark.parametrize(
    "start", ["2027-02-01T00:00:00", "soon", 5, "2020-01-01T00:00:00Z", "9999-12-31T23:00:00-12:00"]
)
def test_a_start_that_is_vague_past_or_far_off_is_refused(time, start):
    assert list(guest().put("/me/vacation", {"days": 1, "starts_at": start}, 400)["errors"]) == ["starts_at"]


def test_it_shows_to_those_who_may_invite_from_two_weeks_before(time):
    anna, host, pest = guest(), guest(), guest()
    anna.player.blocks_made.create(blocked=pest.player)
    span = anna.put("/me/vacation", {"days": 2, "starts_at": time.later(days=15)})["booked"]
    seen = []
    for days in (0, 2, 14, 1):
        time.passes(days=days)
        seen.append(host.get(f"/players/{anna.id}")["vacation"])
        assert pest.get(f"/players/{anna.id}")["vacation"] is None
    assert seen == [None, span, span, None]
