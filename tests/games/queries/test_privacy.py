"""Nobody reads or changes what is not theirs."""

import logging
import re
from uuid import uuid4

import msgspec
import pytest

from games import engine
from games.api import urls as games_urls
from games.models import Match
from players.api import urls as players_urls
from tests.support.api import guest, registered, sandbox, started

pytestmark = pytest.mark.django_db

# Django does not serve the two streams; tests/games/streams tries them in the same roles on a real server.
PATTERNS = [
    pattern
    for pattern in (*games_urls.urlpatterns, *players_urls.urlpatterns)
    if not str(pattern.pattern).endswith("/stream")
]
BODIES = {("PUT", "plan"): {"version": 1}, ("POST", "moves"): {"type": "draw"}, ("POST", "advance"): {"seconds": 86400}}
BODIES[("POST", "invitations")] = {"player": "anna"}
BODIES |= {("POST", "messages"): {"text": "Hello"}, ("PUT", "messages/read"): {"id": 1}}
READS = {("GET", ""), ("GET", "moves"), ("GET", "partijas"), ("GET", "partijas/1"), ("GET", "export")}


def calls(**values):
    """Every method of every route, with its parameters filled in."""
    for pattern in PATTERNS:
        route = str(pattern.pattern)
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda found: str(values.get(found[1], uuid4())), route)
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            if hasattr(pattern.callback.view_class, method.lower()):
                yield route, method, path


def calls_on(match_id):
    for route, method, path in calls(match_id=match_id, number=1):
        if "match_id" in route:
            tail = path.partition(match_id)[2].lstrip("/")
            yield (method, tail), path, BODIES.get((method, tail))


def stored(match_id):
    match = Match.objects.get(pk=match_id)
    return match.version, match.table, match.state


@pytest.mark.parametrize("stage", ["waiting", "active", "finished"])
def test_to_an_outsider_a_private_match_does_not_exist(stage):
    host, outsider = guest(), guest()
    match_id = host.create()["id"] if stage == "waiting" else started(host, guest()).id
    if stage == "finished":
        host.move(match_id, "resign")
    before = stored(match_id)
    for (call, path, body), (_, nowhere, _) in zip(calls_on(match_id), calls_on(str(uuid4())), strict=True):
        assert outsider.call(call[0], path, body, expect=404) == outsider.call(call[0], nowhere, body, expect=404)
    assert stored(match_id) == before
    assert all(outsider.get(path)["results"] == [] for path in ("/matches", "/lobby", "/invitations"))


@pytest.mark.parametrize("role", ["spectator", "invitee"])
def test_spectators_and_invitees_may_only_look(role):
    host, viewer = guest(), guest()
    if role == "spectator":
        match_id, own_business = started(host, guest(), visibility="public").id, set()
    else:
        match_id, own_business = host.create(invite=[viewer.id])["id"], {("POST", "join"), ("POST", "leave")}
    before = stored(match_id)
    for call, path, body in calls_on(match_id):
        if call not in own_business:
            response = viewer.call(call[0], path, body)
            assert response.status_code in ((200, 404, 409) if call in READS else (403, 404, 409)), call
            assert Match.objects.get(pk=match_id).join_code not in response.text
    assert stored(match_id) == before


def test_another_players_tokens_and_channels_are_out_of_reach():
    anna, bob = registered(), registered()
    anna.patch("/me", {"email": "anna@example.com", "current_password": "four red sevens"})
    token_id = anna.get("/tokens")["results"][0]["id"]
    channel = anna.post("/me/channels", {"type": "email"}, 201)
    tried = 0
    for route, method, path in calls(token_id=token_id, channel_id=channel["id"]):
        if "token_id" in route or "channel_id" in route:
            bob.call(method, path, {"enabled": False} if method == "PATCH" else None, expect=404)
            tried += 1
    assert (tried, anna.get("/me/channels")["results"]) == (3, [channel])
    assert "anna@example.com" not in str(bob.get(f"/players/{anna.id}"))


@pytest.mark.parametrize("role", ["spectator", "other seat"])
def test_no_reply_error_or_log_line_holds_a_hidden_card_seed_or_token(role, caplog):
    caplog.set_level(logging.DEBUG)
    table = sandbox("green-7 green-8", "red-1 red-2", draw_pile=["yellow-0", "blue-0"])
    Match.objects.filter(pk=table.id).update(visibility="public")
    table.seats[0].put(f"/matches/{table.id}/orders", {"premoves": [{"card": "green-8"}], "version": 2})
    table.move(0, "draw")
    viewer = guest() if role == "spectator" else table.seats[1]
    said = [
        viewer.call(method, path, BODIES.get((method, path.rpartition("/")[2]))).text
        for route, method, path in calls(match_id=table.id, number=1, name=table.seats[0].id)
        if method != "DELETE" and not route.startswith("sandbox/")
    ]
    everything = " ".join(said) + " ".join(str(vars(record)) for record in caplog.records)
    assert "red-5" in everything
    hidden = ["green-7", "green-8", "yellow-0", "blue-0", Match.objects.get(pk=table.id).seed]
    assert [secret for secret in [*hidden, table.seats[0].token, viewer.token] if secret in everything] == []


def test_two_matches_that_differ_only_in_hidden_things_give_a_viewer_the_same_replies(time):
    def replies(other_hand, next_card, orders):
        table = sandbox("red-draw2 red-1 wild", other_hand, draw_pile=[next_card, "green-1", "green-2"])
        table.seats[1].put(f"/matches/{table.id}/orders", orders)
        table.move(0, {"type": "play", "card": "red-draw2"})
        if not orders:
            table.move(1, "accept")
        said = [table.move(0, {"type": "play", "card": card}, 409) for card in ("blue-draw2", "yellow-9")]
        said += [table.view(), table.log(), table.seats[0].get(f"/matches/{table.id}/partijas")]
        text = msgspec.json.encode(said).decode().replace(table.view()["tag"], "")  # a hash of the rest, ids included
        for own in (table.id, engine.seed_hash(Match.objects.get(pk=table.id).seed), *(s.id for s in table.seats)):
            text = text.replace(own, "")
        return text

    assert replies("blue-draw2 wild", "red-9", {}) == replies("yellow-9 yellow-8", "blue-9", {"forced": True})
