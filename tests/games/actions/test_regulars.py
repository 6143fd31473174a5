"""A rematch also invites those who missed the last match."""

import pytest

from games.change import invitations
from tests.support.api import guest

pytestmark = pytest.mark.django_db


def play_without_the_rest(host, friend, match):
    path = f"/matches/{match['id']}"
    if friend.post(f"{path}/join")["status"] == "waiting":
        host.post(f"{path}/start")
    friend.move(match["id"], "resign")
    return host.post(f"{path}/rematch")


def invited(match):
    return match["size"], [each["id"] for each in match["invited"]]


def test_whoever_lapsed_or_declined_is_invited_until_they_have_missed_three_in_a_row(time):
    host, friend, carl = guest(), guest(), guest()
    match = play_without_the_rest(host, friend, host.create(invite=[friend.id, carl.id]))
    assert invited(match) == (3, [friend.id, carl.id])
    time.passes(days=7)
    carl.post(f"/matches/{match['id']}/leave", expect=204)
    match = play_without_the_rest(host, friend, match)
    assert invited(match) == (3, [friend.id, carl.id])
    time.passes(days=7)
    assert invited(play_without_the_rest(host, friend, match)) == (2, [friend.id])


@pytest.mark.parametrize("reason", ["withdrawn", "deleted", "blocked", "not accepting"])
def test_the_rematch_goes_ahead_without_one_who_is(reason, monkeypatch):
    host, friend, carl = guest(), guest(), guest()
    match = host.create(invite=[friend.id, carl.id])
    path = f"/matches/{match['id']}"
    friend.post(f"{path}/join")
    if reason == "withdrawn":
        host.delete(f"{path}/players/{carl.id}")
    host.post(f"{path}/start")
    if reason == "deleted":
        carl.delete("/me")
    if reason == "blocked":
        friend.put(f"/me/blocks/{carl.id}", expect=204)
    monkeypatch.setattr(invitations, "MOST_UNTAKEN", 1 if reason == "not accepting" else 3)
    assert invited(play_without_the_rest(host, friend, match)) == (2, [friend.id])
