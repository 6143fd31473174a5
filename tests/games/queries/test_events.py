"""The events are complete: for every viewer, the previous view plus the events gives the new view."""

import random
import secrets
from copy import deepcopy
from datetime import timedelta
from functools import reduce
from typing import get_args

import pytest

from games.actions import interventions, sweep
from games.change import autoplay
from games.models import Match, Outage
from games.queries import replies
from games.queries.exports import check_by_replay
from tests.games import reducer
from tests.support.api import guest, sandbox_from

pytestmark = pytest.mark.django_db


class Watch:
    def __init__(self, match_id, viewers, seen):
        self.id, self.seen = match_id, seen
        self.views = {viewer: viewer.view(match_id) for viewer in viewers}

    def check(self):
        for viewer, before in self.views.items():
            entries = viewer.log(self.id, after=before["version"])
            self.seen |= {event["type"] for entry in entries for event in entry["events"]}
            self.views[viewer] = viewer.view(self.id)
            assert derivable(reduce(reducer.reduce, entries, before)) == derivable(self.views[viewer]), entries


def derivable(view):
    view = deepcopy(view)
    del view["server_time"], view["tag"]
    for private in ("legal_moves", "planned", "since"):
        (view["you"] or {}).pop(private, None)
    return view


def random_match(chance, time, seen):
    host, leaver, friend, decliner, late, spectator = (guest() for _ in range(6))
    match_id = host.create(
        size=8,
        visibility="public",
        preset=chance.choice(["uno13", "classic", "party"]),
        rules={"hand_size": 3, "max_partijas": 2, "draw4": "challenge"},
        clock={
            "turn_seconds": 7200,
            "bank_seconds": 3600,
            "max_timeouts": 1,
            "on_absence": chance.choice(["bot", "resign", "keep_passing"]),
        },
        invite=[decliner.id, friend.id, late.id],
        bots=chance.choice([[], ["easy"], ["hard", "normal"]]),
    )["id"]
    path = f"/matches/{match_id}"
    watch = Watch(match_id, [host, spectator], seen)
    seen |= {event["type"] for event in host.log(match_id)[0]["events"]}
    for caller, step in [(leaver, "join"), (friend, "join"), (decliner, "leave"), (decliner, "join")]:
        caller.call("POST", f"{path}/{step}")
        watch.check()
    people = [host, friend, decliner]
    watch = Watch(match_id, [*people, spectator], seen)
    for step in (
        lambda: leaver.post(f"{path}/leave", expect=204),
        lambda: friend.post(f"{path}/join", {"luck": "again", "orders": {"forced": True, "jump_in": True}}),
        lambda: host.post(f"{path}/invitations", {"player": leaver.id}),
        lambda: host.delete(f"{path}/players/{leaver.id}"),
        lambda: late.patch("/me", {"display_name": "Late"}),
        lambda: host.patch("/me", {"display_name": "Host", "quiet_hours": {"start": "13:00", "end": "15:00"}}),
        lambda: host.post(f"{path}/start"),
    ):
        step()
        sweep.sweep()
        watch.check()
    for _ in range(40):
        if watch.views[host]["status"] != "active":
            break
        random_step(chance, time, watch, people)
        watch.check()
    if watch.views[host]["status"] == "active":
        interventions.cancel_match(match_id=match_id)
    host.post(f"{path}/rematch")
    watch.check()
    check_by_replay(Match.objects.get(pk=match_id))


def random_step(chance, time, watch, people):
    somebody, roll = chance.choice(people), chance.random()
    if roll < 0.08:
        time.passes_and_sweeps(hours=chance.choice([1, 2.5, 4]))
    elif roll < 0.09:
        somebody.move(watch.id, "resign", expect=None)
    elif roll < 0.12:
        somebody.call(*chance.choice([("PUT", "/me/vacation", {"days": 1}), ("DELETE", "/me/vacation")]))
    elif roll < 0.16:
        somebody.call("POST", f"/matches/{watch.id}/reclaim")
    elif roll < 0.18:
        interventions.extend_deadline(match_id=watch.id, seconds=60)
    else:
        offers = [(each, move) for each in people for move in watch.views[each]["you"]["legal_moves"]]
        caller, move = chance.choice([offer for offer in offers if offer[1]["type"] != "draw"] or offers)
        caller.move(watch.id, move)


def test_the_previous_view_plus_the_events_gives_the_new_view(time, monkeypatch):
    chance, seen = random.Random(13), set()
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(autoplay, "_chance", chance)
    for _ in range(5):
        random_match(chance, time, seen)
    host = guest()
    paired = host.create(rules={"partners": True}, bots=["easy"] * 2, side=1, visibility="public")["id"]
    watch = Watch(paired, [host], seen)
    guest().post(f"/matches/{paired}/join", {"side": 1})
    watch.check()
    # Set positions reach the events that chance might miss.
    for body, steps in RARE:
        table = sandbox_from(body)
        seen |= {event["type"] for entry in table.log() for event in entry["events"]}
        watch = Watch(table.id, table.seats, seen)
        for seat, move in steps:
            table.move(seat, move)
            watch.check()
    time.passes(minutes=1)
    Outage.objects.create(part="web", began=time.now - timedelta(minutes=1), ended=time.now)
    sweep.sweep()
    watch.check()
    assert seen == {event.__struct_config__.tag for event in get_args(replies.ShownEvent)}


RARE = [
    ({"scenario": "reshuffle"}, [(0, "draw"), (0, "resign")]),
    ({"scenario": "color"}, [(0, {"type": "choose_color", "color": "red"})]),
    ({"scenario": "draw4"}, [(0, "challenge")]),
    ({"scenario": "catch"}, [(0, "catch")]),
    ({"scenario": "seven_zero"}, [(0, {"type": "play", "card": "red-7", "target": 2})]),
    ({"hands": [["red-1"], ["red-2"]], "top": "wild-draw4", "opening": True, "preset": "classic"}, []),
]
