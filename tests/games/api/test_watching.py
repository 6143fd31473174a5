import pytest
from django.db import connection

from games.api.lobby import NEWEST_FIRST
from games.queries import lists
from tests.support.api import guest, sandbox, started

pytestmark = pytest.mark.django_db


def test_the_lobby_lists_running_public_matches_when_asked():
    viewer, pest = guest(), guest()
    older, newer, ended = (started(guest(), guest(), visibility="public") for _ in range(3))
    ended.move(0, "resign")
    waiting = guest().create(visibility="public")["id"]
    started(guest(), guest()), sandbox("red-1", "red-2"), started(guest(), pest, visibility="public")
    viewer.put(f"/me/blocks/{pest.id}", expect=204)

    first = viewer.get("/lobby?status=active&limit=1")
    listed = first["results"] + viewer.get(first["next"])["results"]
    assert [(each["id"], each["you"]) for each in listed] == [(newer.id, None), (older.id, None)]
    assert [each["id"] for each in viewer.get("/lobby")["results"]] == [waiting]
    viewer.get("/lobby?status=finished", 400)


def test_they_are_read_from_an_index_of_their_own():
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
    assert "match_watchable" in lists.watchable(guest().player).order_by(*NEWEST_FIRST)[:30].explain()
