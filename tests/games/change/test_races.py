"""Requests at the same moment, on real threads. Only PostgreSQL's row locks can show these."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connections

from games.actions import sweep
from games.models import Match
from games.queries.exports import check_by_replay
from players.models import Player
from tests.support.api import Caller, guest, registered, sandbox, started

pytestmark = [pytest.mark.services, pytest.mark.django_db(transaction=True)]

ROUNDS = range(5)


def at_once(*jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        try:
            connections["default"].ensure_connection()
            barrier.wait(60)
            return job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def post(caller, path, body=None, key=None):
    return partial(Caller(caller.token).call, "POST", path, body, headers={"Idempotency-Key": key} if key else None)


def play(table, seat, card, **more):
    return post(table.seats[seat], f"/matches/{table.id}/moves", {"type": "play", "card": card, **more})


def statuses(responses):
    return sorted(response.status_code for response in responses)


def test_of_two_cards_sent_at_once_one_lands():
    for _ in ROUNDS:
        table = sandbox("red-1 red-2 blue-3", "yellow-1 yellow-2")
        assert statuses(at_once(play(table, 0, "red-1"), play(table, 0, "red-2"))) == [201, 409]
        assert (len(table.view()["you"]["hand"]), table.view()["version"]) == (2, 3)


def test_one_draw_sent_ten_times_with_one_key_takes_one_card():
    table = sandbox("red-1 red-2", "yellow-1 yellow-2")
    replies = at_once(*(post(table.seats[0], f"/matches/{table.id}/moves", {"type": "draw"}, "k") for _ in range(10)))
    assert {(reply.status_code, reply.json()["move_version"]) for reply in replies} == {(201, 3)}
    assert len(table.view()["you"]["hand"]) == 3


def test_one_creation_sent_ten_times_with_one_key_makes_one_match():
    host = guest()
    replies = at_once(*(post(host, "/matches", {"bots": ["easy"]}, "k") for _ in range(10)))
    assert {(reply.status_code, reply.json()["id"]) for reply in replies} == {(201, str(Match.objects.get().id))}


def test_of_two_joins_for_the_last_seat_one_wins():
    for _ in ROUNDS:
        host = guest()
        match = host.create(visibility="public")
        assert statuses(at_once(*(post(guest(), f"/matches/{match['id']}/join") for _ in range(2)))) == [200, 409]
        assert len(host.view(match["id"])["seats"]) == Match.objects.get(pk=match["id"]).seats.count() == 2


@pytest.mark.parametrize(("version", "expected"), [(None, [201, 201]), (3, [201, 409])])
def test_two_jump_ins_get_one_order_and_a_true_log(version, expected):
    for _ in ROUNDS:
        table = sandbox("wild red-1 red-2", "red-3 red-4", "wild blue-1 blue-2", "red-6", "wild green-1 green-2")
        table.move(0, {"type": "play", "card": "wild", "color": "red"})
        colors = {2: "blue", 4: "green"}
        replies = at_once(*(play(table, seat, "wild", color=color, version=version) for seat, color in colors.items()))
        assert statuses(replies) == expected
        landed = {
            reply.json()["move_version"]: seat
            for seat, reply in zip(colors, replies, strict=True)
            if reply.status_code == 201
        }
        assert {entry["version"]: entry["seat"] for entry in table.log(after=3)} == landed
        assert table.view()["partija"]["color"] == colors[landed[max(landed)]]
        check_by_replay(Match.objects.get(pk=table.id))


def test_a_due_turn_is_taken_once_between_two_sweeps_and_a_move(time):
    for _ in ROUNDS:
        table = sandbox("red-1 red-2 blue-3", "yellow-1 yellow-2", clock={"turn_seconds": 60})
        time.passes(seconds=60)
        reply, *_swept = at_once(play(table, 0, "red-1"), sweep.sweep, sweep.sweep)
        assert [entry["type"] for entry in table.log(after=2)] == ["play" if reply.status_code == 201 else "timeout"]


def test_two_calls_for_a_rematch_make_one_match():
    for _ in ROUNDS:
        table = started(guest(), guest())
        table.move(0, "resign")
        replies = at_once(*(post(seat, f"/matches/{table.id}/rematch") for seat in table.seats))
        assert {reply.json()["id"] for reply in replies} == {table.view()["rematch"]}
        assert table.seats[0].view(table.view()["rematch"])["status"] == "active"


def test_matches_that_finish_at_once_lose_no_rating_and_do_not_deadlock():
    anna, bob = registered(), registered()
    tables = [started(*pair) for pair in [(anna, bob), (bob, anna)] * 3]
    for table in tables:
        table.play_enough_to_be_rated()
    replies = at_once(*(post(table.seats[0], f"/matches/{table.id}/moves", {"type": "resign"}) for table in tables))
    assert statuses(replies) == [201] * 6
    assert list(Player.objects.values_list("rated_matches", flat=True)) == [6, 6]
