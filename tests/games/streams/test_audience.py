import asyncio
from uuid import UUID

import pytest
from django.db import connection

from games.queries import access
from games.queries.rows import read_match
from games.streams import loading, threads
from games.streams.stream import MatchStream
from tests.games.clubs.club import Club
from tests.games.tournaments.events import Event
from tests.support.api import guest


@pytest.fixture
def jobs(transactional_db, monkeypatch):
    """What streams have asked of the database."""
    asked = []

    async def run(self, job, *args):
        def read():
            try:
                return job(*args)
            finally:
                connection.close()

        asked.append(job)
        return await asyncio.to_thread(read)

    monkeypatch.setattr(threads.Readers, "run", run)
    return asked


def test_a_change_asks_once_for_all_spectators_and_ends_the_stream_of_one_who_was_removed(jobs):
    club = Club(5)
    anna, bruno, *watchers = club.members
    match_id = UUID(club.match(anna, bruno))
    streams = [MatchStream(each.player.id, None, match_id=match_id, after=None) for each in (anna, *watchers)]
    for stream in streams:
        asyncio.run(stream.open())
    club.organiser.delete(f"{club.path}/members/{watchers[1].id}")
    bruno.move(match_id, "resign")
    news = loading.latest(match_id, streams[0].heard)
    jobs.clear()

    async def hand_out():
        for stream in streams:
            stream.offer(news)
        return await asyncio.gather(*(stream.take() for stream in streams))

    assert [b"resign" in each for each in asyncio.run(hand_out())] == [True, True, False, True]
    assert ([stream.closed for stream in streams], jobs) == ([False, False, True, False], [access.admitted_among])


def test_asking_for_many_admits_those_whom_asking_for_each_does(db):
    club, stranger = Club(3), guest()
    private, public = Event(4), Event(2, visibility="public")
    in_club = Event(club.members[:2], organiser=club.organiser, club=club.id)
    outsiders = [stranger, club.members[2], club.organiser, private.organiser, private.running()[1].seats[0]]
    ids = [each.player.id for each in outsiders]
    for match_id, expected in [
        (club.match(*club.members[:2]), ids[1:3]),
        (in_club.running()[0].id, ids[1:3]),
        (private.running()[0].id, ids[3:]),
        (public.running()[0].id, ids),
    ]:
        match = read_match(match_id)
        assert (
            access.admitted_among(match, ids) == set(expected) == {each for each in ids if access.may_see(match, each)}
        )
