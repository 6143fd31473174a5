"""Playing through the API in tests, with Django's test client."""

import itertools
import json

from django.test import Client

from players.accounts import lifecycle, tokens

_names = itertools.count()


class Caller:
    """Somebody with a token, or without one. `expect` asserts the status, and the call then returns the JSON."""

    def __init__(self, token=None, player=None):
        self.token, self.player = token, player
        self._client = Client()

    @property
    def id(self):
        return str(self.player.id)

    def call(self, method, path, body=None, *, expect=None, headers=None):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        url = path if path.startswith("http") else f"/api/v1{path}"
        data = "" if body is None else json.dumps(body)
        response = self._client.generic(method, url, data, content_type="application/json", headers=headers)
        if expect is None:
            return response
        assert response.status_code == expect, response.content
        return response.json() if response.content else None

    def get(self, path, expect=200, **more):
        return self.call("GET", path, expect=expect, **more)

    def post(self, path, body=None, expect=200, **more):
        return self.call("POST", path, body, expect=expect, **more)

    def put(self, path, body=None, expect=200, **more):
        return self.call("PUT", path, body, expect=expect, **more)

    def patch(self, path, body=None, expect=200, **more):
        return self.call("PATCH", path, body, expect=expect, **more)

    def delete(self, path, expect=204, **more):
        return self.call("DELETE", path, expect=expect, **more)

    def create(self, **body):
        return self.post("/matches", body, 201)

    def view(self, match_id):
        return self.get(f"/matches/{match_id}")

    def move(self, match_id, move, expect=201, *, key=None):
        move = {"type": move} if isinstance(move, str) else move
        return self.post(f"/matches/{match_id}/moves", move, expect, headers={"Idempotency-Key": key} if key else None)

    def log(self, match_id, after=0):
        entries, url = [], f"/matches/{match_id}/moves?after={after}&limit=500"
        while url:
            page = self.get(url)
            entries, url = entries + page["results"], page["next"]
        return entries


def registered(username=None):
    player = lifecycle.sign_up(username=username or f"player{next(_names)}", password="four red sevens")
    return Caller(tokens.issue(player), player)


def guest():
    player = lifecycle.create_guest()
    return Caller(tokens.issue(player), player)


class Table:
    """A running match, and a caller for each person's seat."""

    def __init__(self, match_id, callers):
        self.id, self.seats = match_id, callers

    def view(self, seat=0):
        return self.seats[seat].view(self.id)

    def move(self, seat, move, expect=201, **more):
        return self.seats[seat].move(self.id, move, expect, **more)

    def log(self, seat=0, after=0):
        return self.seats[seat].log(self.id, after)

    def advance(self, seconds):
        """Sandbox matches only."""
        return Caller().post(f"/sandbox/matches/{self.id}/advance", {"seconds": seconds})

    def play_on(self, moves=5000):
        """Each seat on turn makes its first legal turn move, until the match ends. Returns the last view."""
        view = self.view()
        for _ in range(moves):
            if view["status"] != "active":
                break
            seat = view["partija"]["turn"]
            if view["you"]["seat"] != seat:
                view = self.view(seat)
            move = next(each for each in view["you"]["legal_moves"] if each["type"] not in ("call_uno", "catch"))
            view = self.move(seat, move)["match"]
        return view

    def play_enough_to_be_rated(self):
        """Every seat draws and passes once."""
        waiting = set(range(len(self.seats)))
        while waiting:
            partija = self.view()["partija"]
            if partija["phase"] == "color":
                self.move(partija["turn"], {"type": "choose_color", "color": "red"})
            self.move(partija["turn"], "draw")
            self.move(partija["turn"], "pass")
            waiting.discard(partija["turn"])


def started(*callers, **body):
    """A match between these callers, seated in this order after any bots."""
    host, *others = callers
    match = host.create(invite=[other.id for other in others], **body)
    for other in others:
        other.post(f"/matches/{match['id']}/join")
    bots = [None] * len(body.get("bots", ()))
    return Table(match["id"], [host, *bots, *others])


def sandbox(*hands, top="red-5", **position):
    """A sandbox match. Hands are written as text: `sandbox("red-1 wild", "blue-2 blue-3")`."""
    return sandbox_from({"hands": [hand.split() for hand in hands], "top": top, **position})


def sandbox_from(body):
    made = Caller().post("/sandbox/matches", body, 201)
    return Table(made["match_id"], [Caller(token, tokens.authenticate(token).player) for token in made["tokens"]])
