import pytest
from django.db.models import Value

from games.actions import sweep, uptime
from games.fairplay import verify
from games.models import Match, Move, Outage
from games.queries import downtime
from games.queries.exports import export_of
from players.models import Player
from tests.support.api import guest, sandbox, started

pytestmark = pytest.mark.django_db

HANDS = ("red-1 red-2 blue-3", "red-3 red-4 yellow-3")


@pytest.fixture
def runs(time, monkeypatch):
    """Lets seconds pass, with these parts of the service up."""
    for module in (uptime, downtime):
        monkeypatch.setattr(module, "Now", lambda: Value(time.now))

    def run(seconds, *, web=True, sweeps=True):
        for step in [0] + [2] * (seconds // 2):
            time.passes(seconds=step)
            if web:
                uptime.beat("web")
            if sweeps:
                sweep.sweep()

    run(0)
    return run


def given_back(table):
    events = [event for entry in table.log() if entry["type"] == "outage" for event in entry["events"]]
    return [event["seconds"] for event in events if event["type"] == "time_given_back"]


@pytest.mark.parametrize(("web", "sweeps"), [(False, False), (False, True), (True, False)])
def test_an_outage_is_given_back_once(time, runs, web, sweeps):
    table = sandbox(*HANDS, clock={"turn_seconds": 40})
    runs(30)
    runs(60, web=web, sweeps=sweeps)
    runs(8)
    assert (given_back(table), table.view()["partija"]["deadline"]) == ([60], time.later(seconds=2))
    runs(2)
    assert [entry["type"] for entry in table.log(after=2)] == ["outage", "timeout"]


def test_a_short_stop_gives_nothing_back(runs):
    table = sandbox(*HANDS, clock={"turn_seconds": 20})
    runs(28, web=False)
    runs(0)
    assert [entry["type"] for entry in table.log(after=2)] == ["timeout"]


def test_a_move_ahead_of_the_sweep_spends_no_bank_on_an_outage(time, runs):
    table = sandbox(*HANDS, clock={"turn_seconds": 10, "bank_seconds": 100})
    runs(14)
    time.passes(seconds=60)
    reply = table.move(0, {"type": "play", "card": "red-1", "version": 2})
    assert [entry["type"] for entry in reply["moves"]] == ["outage", "play"]
    runs(4)
    assert (table.view()["seats"][0]["bank_seconds"], given_back(table)) == (96, [60])


def test_only_what_a_clock_ran_is_given_back(time, runs):
    paused = sandbox(*HANDS)
    paused.seats[0].put("/me/vacation", {"days": 1})
    runs(20, sweeps=False)
    begun_within = sandbox(*HANDS)
    begun_within.advance(1000)
    runs(20, sweeps=False)
    runs(0)
    assert (given_back(paused), given_back(begun_within)) == ([], [20])


def test_far_deadlines_follow_a_few_at_a_time_and_their_exports_verify(time, runs, monkeypatch):
    monkeypatch.setattr(uptime, "WOKEN_AT_ONCE", 2)
    tables = [started(guest(), guest()) for _ in range(5)]
    time.passes(hours=3)
    runs(0)
    assert Move.objects.filter(type="outage").count() == 2
    runs(12)
    assert [given_back(table) for table in tables] == [[3 * 3600]] * 5
    assert not Outage.objects.filter(settled=False).exists()
    tables[0].move(0, "resign")
    assert verify(export_of(Match.objects.get(pk=tables[0].id))).result.winners == (1,)


def test_staff_can_list_outages_and_not_change_them(time, runs, client):
    client.force_login(Player.objects.create_superuser("root"))
    time.passes(minutes=2)
    runs(0)
    assert "2 min" in client.get("/admin/games/outage/").text
    assert client.post(f"/admin/games/outage/{Outage.objects.first().pk}/change/").status_code == 403
