import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.models import Notice
from games.notices.delivery import deliver_due
from tests.games.notices.tables import hook, play, red_table
from tests.support.api import registered, sandbox

pytestmark = pytest.mark.django_db


def kinds(receiver):
    deliver_due()
    arrived, receiver.calls[:] = sorted(call.json["kind"] for call in receiver.calls), []
    return arrived


def test_a_move_spends_no_statement_on_notices_when_nobody_listens():
    table = red_table()

    with CaptureQueriesContext(connection) as queries:
        play(table, 0, "red-1")

    assert queries
    assert not [query for query in queries if "notice" in query["sql"] or "players_channel" in query["sql"]]


def test_a_move_only_writes_its_notice_and_takes_it_along_when_rolled_back(receiver):
    table = red_table()
    hook(table.seats[1], receiver)

    with transaction.atomic():
        play(table, 0, "red-1")
        assert (Notice.objects.count(), receiver.calls) == (1, [])
        transaction.set_rollback(True)

    assert kinds(receiver) == []


def test_an_invited_player_is_told(receiver):
    host, invitee = registered(), registered()
    hook(invitee, receiver)

    match = host.create(invite=[invitee.id])

    assert deliver_due() == 1
    assert (receiver.calls[0].json["kind"], receiver.calls[0].json["match_id"]) == ("invited", match["id"])


def test_a_player_who_stays_away_hears_of_each_step_to_being_replaced(receiver):
    table = red_table(clock={"turn_seconds": 86400, "max_timeouts": 2})
    hook(table.seats[1], receiver)

    play(table, 0, "red-1")
    assert kinds(receiver) == ["your_turn"]
    table.advance(86400 - 60)
    assert kinds(receiver) == ["time_low"]
    table.advance(120)
    assert kinds(receiver) == ["timed_out"]
    play(table, 0, "red-2")
    table.advance(86400 + 60)
    assert kinds(receiver) == ["replaced"]


def test_every_seat_hears_that_the_match_is_over(receiver):
    table = sandbox("red-1", "blue-2 blue-3", rules={"max_partijas": 1})
    for caller in table.seats:
        hook(caller, receiver)

    version = play(table, 0, "red-1")["match"]["version"]
    deliver_due()

    assert sorted((call.path, call.json["kind"], call.json["version"]) for call in receiver.calls) == sorted(
        (f"/{caller.id}", "match_over", version) for caller in table.seats
    )


def test_a_channel_gets_only_the_kinds_that_it_asked_for(receiver):
    table = red_table()
    hook(table.seats[1], receiver, kinds=["match_over"])

    play(table, 0, "red-1")
    assert kinds(receiver) == []
    table.move(0, "resign")
    assert kinds(receiver) == ["match_over"]


def test_a_turn_that_standing_orders_take_at_once_causes_no_notice(receiver):
    table = sandbox("red-1 red-2 red-3", "red-6 blue-7 blue-8")
    hook(table.seats[1], receiver)
    table.seats[1].put(f"/matches/{table.id}/orders", {"only_card": True})

    assert play(table, 0, "red-1")["match"]["partija"]["turn"] == 0
    assert kinds(receiver) == []
