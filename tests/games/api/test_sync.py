import gzip
import json
import random
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match
from games.queries import catching_up, projection
from tests.support.api import Caller, guest, registered, sandbox, started

pytestmark = pytest.mark.django_db

GZIP = {"Accept-Encoding": "gzip"}


class App:
    """A client that learns of matches by nothing else."""

    def __init__(self, caller):
        self.caller, self.views = caller, {}

    def call(self):
        changes = self.caller.post("/me/sync", {"known": {id: view["tag"] for id, view in self.views.items()}})
        self.views |= {view["id"]: view for view in changes["matches"]}
        for id in changes["gone"]:
            del self.views[id]
        return changes

    def sync(self):
        while self.call()["more"]:
            pass


def timeless(view):
    return view | {"server_time": None}


def something_happens(chance, time, people):
    somebody, other = chance.sample(people, 2)
    match = chance.choice([None, *Match.objects.filter(ended_at=None).order_by("created_at")])
    if match is None:
        body = {"size": chance.choice([2, 2, 3]), "invite": [other.id], "rules": {"hand_size": 2, "max_partijas": 1}}
        somebody.call("POST", "/matches", body)
        return
    path = f"/matches/{match.id}"
    moves = (somebody.call("GET", path).json().get("you") or {}).get("legal_moves") or [{"type": "draw"}]
    calls = [
        *[("POST", f"{path}/join"), ("POST", f"{path}/moves", moves[0])] * 4,
        *[("POST", f"{path}/{step}") for step in ("leave", "start")],
        ("POST", f"{path}/moves", {"type": "resign"}),
        ("POST", f"{path}/invitations", {"player": other.id}),
        ("DELETE", f"{path}/players/{other.id}"),
        ("PUT", f"{path}/plan", {"version": match.version}),
        ("DELETE", f"{path}/plan"),
        ("POST", f"{path}/messages", {"text": "Hello"}),
        ("PATCH", "/me", {"display_name": f"Name {chance.randrange(100)}"}),
    ]
    somebody.call(*chance.choice(calls))
    time.passes_and_sweeps(hours=chance.choice([0.01] * 9 + [30]))


def test_a_client_that_only_syncs_always_ends_with_the_servers_state(time, monkeypatch):
    monkeypatch.setattr(catching_up, "MOST_VIEWS", 2)
    chance, people, seen = random.Random(13), [guest() for _ in range(3)], set()
    apps = [App(each) for each in people]
    for _ in range(60):
        for _ in range(chance.randrange(1, 8)):
            something_happens(chance, time, people)
        app = chance.choice(apps)
        app.call()  # and the world moves on between two pages
        something_happens(chance, time, people)
        held = set(app.views)
        app.sync()
        listed = app.caller.get("/matches")["results"] + app.caller.get("/invitations")["results"]
        wanted = held | {view["id"] for view in listed if not view["ended_at"]}
        replies = {id: app.caller.call("GET", f"/matches/{id}") for id in wanted}
        truth = {id: timeless(reply.json()) for id, reply in replies.items() if reply.status_code == 200}
        assert {id: timeless(view) for id, view in app.views.items()} == truth
        seen |= {view["status"] for view in truth.values()}
    assert seen >= {"waiting", "active", "finished"}


def test_with_nothing_changed_the_reply_is_tiny_and_the_queries_do_not_grow():
    anna, counts = guest(), []
    app = App(anna)
    for more in (2, 20):
        for _ in range(more):
            started(anna, guest())
        app.sync()
        with CaptureQueriesContext(connection) as queries:
            assert app.call() == {"matches": [], "gone": [], "more": False}
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0


def test_catching_up_from_nothing_builds_each_view_about_twice_however_many_pages_it_takes(monkeypatch):
    monkeypatch.setattr(catching_up, "MOST_VIEWS", 3)
    app, built, match_view = App(guest()), [], projection.match_view
    made = {app.caller.create()["id"] for _ in range(18)}
    monkeypatch.setattr(projection, "match_view", lambda *given: built.append(1) or match_view(*given))
    app.sync()
    assert (app.views.keys(), len(built)) == (made, 5 * 3 + 18)


def test_a_page_of_new_matches_reports_what_is_gone_but_not_what_waits_for_a_later_page(monkeypatch):
    monkeypatch.setattr(catching_up, "MOST_VIEWS", 1)
    anna, nowhere = guest(), str(uuid4())
    held, *_ = [anna.create()["id"] for _ in range(3)]
    changes = anna.post("/me/sync", {"known": {held: "", nowhere: ""}})
    assert (changes["gone"], changes["more"]) == ([nowhere], True)


def test_what_cannot_be_seen_is_gone_whether_or_not_it_exists():
    anna, host = guest(), guest()
    private, public, nowhere = host.create()["id"], host.create(visibility="public")["id"], str(uuid4())
    changes = anna.post("/me/sync", {"known": dict.fromkeys((private, public.upper(), nowhere), "")})
    assert ([view["id"] for view in changes["matches"]], changes["gone"]) == ([public], sorted([private, nowhere]))


def test_an_unread_message_is_a_change_although_the_version_stays():
    table = started(guest(), guest())
    app = App(table.seats[0])
    app.sync()
    table.seats[1].post(f"/matches/{table.id}/messages", {"text": "Hello"}, 201)
    assert [view["you"]["unread"] for view in app.call()["matches"]] == [1]


def test_a_version_reused_after_a_restore_is_noticed():
    table = sandbox("red-1 red-2 red-3", "blue-1 blue-2")
    backup, app = Match.objects.get(pk=table.id), App(table.seats[1])
    table.move(0, {"type": "play", "card": "red-1"})
    app.sync()
    version = app.views[table.id]["version"]
    backup.moves.filter(version__gt=backup.version).delete()
    backup.save()
    table.move(0, {"type": "play", "card": "red-2"})
    assert [(view["version"], view["partija"]["top"]) for view in app.call()["matches"]] == [(version, "red-2")]


@pytest.mark.parametrize("known", [[], {"x": "a"}, {str(uuid4()): 1}, {str(uuid4()): None}, "too many"], ids=range(5))
def test_a_bad_list_is_refused(known):
    known = {str(uuid4()): "0" * 16 for _ in range(1001)} if known == "too many" else known
    assert next(iter(guest().post("/me/sync", {"known": known}, 400)["errors"])).startswith("known")


def test_lists_are_compressed_on_request_and_replies_with_a_token_never():
    anna = registered("anna")
    table = started(anna, guest())
    for method, path in (("POST", "/me/sync"), ("GET", "/matches"), ("GET", f"/matches/{table.id}/moves")):
        packed, plain = anna.call(method, path, headers=GZIP), anna.call(method, path)
        assert json.loads(gzip.decompress(packed.content)).keys() == plain.json().keys()
        assert (packed["Content-Encoding"], "Accept-Encoding" in plain["Vary"]) == ("gzip", True)
    sign_in = {"username": "anna", "password": "four red sevens"}
    for path, body in (("/guests", {}), ("/tokens", sign_in), ("/sandbox/matches", {"scenario": "catch"})):
        assert "token" in Caller().call("POST", path, body, headers=GZIP).text
