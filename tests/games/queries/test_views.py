"""A view's name, dates, last move and tag."""

import pytest

from tests.support.api import guest, registered, sandbox, started

pytestmark = pytest.mark.django_db


def test_a_name_is_tidied_and_a_rematch_keeps_it_and_stays_friendly():
    anna, bert = registered(), registered()
    table = started(anna, bert, name="  Piektdienas   vakars ", rated=False)
    assert (table.view()["name"], table.view()["rated"]) == ("Piektdienas vakars", False)
    table.play_enough_to_be_rated()
    table.move(1, "resign")
    assert anna.get("/me")["rating"] is None
    again = anna.post(f"/matches/{table.id}/rematch")
    assert (again["name"], again["rated"]) == ("Piektdienas vakars", False)
    assert [anna.create(name=name)["name"] for name in (None, " ", "ā" * 60)] == [None, None, "ā" * 60]


@pytest.mark.parametrize("name", ["x" * 61, "two\nlines", "\u202eevil", 7])
def test_a_bad_name_is_refused(name):
    assert list(guest().post("/matches", {"name": name}, 400)["errors"]) == ["name"]


def test_the_last_move_is_the_latest_turn_move_as_each_viewer_sees_it(time):
    table = sandbox("red-1 red-2", "blue-1 blue-2", "green-1 green-2", draw_pile=["red-9"])
    created = time.later()
    assert table.view()["last_move"] is None
    time.passes(minutes=1)
    table.move(0, "draw")
    time.passes(minutes=1)
    table.move(2, "resign")
    for seat in (0, 1):
        view = table.view(seat)
        assert view["last_move"] == table.log(seat)[-2]
        assert ("red-9" in str(view["last_move"])) == (seat == 0)
        assert (view["created_at"], view["updated_at"], view["ended_at"]) == (created, time.later(), None)
    assert table.move(1, "resign")["match"]["ended_at"] == time.later()


def test_the_tag_follows_all_but_the_time_and_tells_others_nothing_of_a_plan(time):
    table = sandbox("red-1 red-2", "blue-1 blue-2")
    before = [table.view(seat) for seat in (0, 1)]
    time.passes(minutes=1)
    table.seats[1].put(f"/matches/{table.id}/plan", {"version": before[1]["version"]})
    after = [table.view(seat) for seat in (0, 1)]
    assert after[1]["version"] == before[1]["version"]
    assert [one["tag"] == other["tag"] for one, other in zip(before, after, strict=True)] == [True, False]
    assert table.move(0, "draw")["match"]["tag"] == table.view()["tag"] != after[0]["tag"]
