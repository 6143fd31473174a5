"""Clients of the two streams. They keep whatever comes, and drop nothing as already seen."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field

import httpx

HANG_UP_CHANCE = 0.05


@dataclass
class MatchStream:
    match_id: str
    entries: list = field(default_factory=list)  # (version, type)
    last_event_id: str | None = None
    resumed: int = 0  # reconnections that brought entries
    ended: bool = False


@dataclass
class PlayerStream:
    player_id: str
    versions: dict = field(default_factory=dict)  # by match, as heard over the latest connection
    chats: list = field(default_factory=list)  # for each connection, the (id, text) of its messages by match


def follow_match(wire, rng, token, stream):
    path = f"/matches/{stream.match_id}/stream?after=0"
    while not stream.ended:
        resuming = stream.last_event_id is not None
        for kind, event_id, update in _events(wire, rng, token, path, stream.last_event_id):
            if kind != "update":
                continue
            stream.entries += [(entry["version"], entry["type"]) for entry in update["moves"]]
            stream.resumed += bool(resuming and update["moves"])
            stream.last_event_id, resuming = event_id, False
            match = update["match"]
            stream.ended = match["status"] not in ("waiting", "active") and int(event_id) == match["version"]
            if stream.ended or rng.random() < HANG_UP_CHANCE:
                break
        wire.pause(rng.uniform(0, 0.3))


def follow_player(wire, rng, token, stream):
    while True:
        stream.versions = {}
        stream.chats.append(chat := {})
        for kind, _, news in _events(wire, rng, token, "/me/stream"):
            if kind == "message":
                chat.setdefault(news["match_id"], []).append((news["id"], news["text"]))
            else:
                stream.versions[news["id"]] = news["version"]
        wire.pause(0.3)


def _events(wire, rng, token, path, last_event_id=None):
    """The (kind, id, data) of each whole event, until the connection ends."""
    headers = {"Authorization": f"Bearer {token}"} | ({"Last-Event-ID": last_event_id} if last_event_id else {})
    web, began = rng.choice(list(wire.webs)), time.time()
    # No time limit: a stream that has stopped delivering must not be rescued by a reconnection.
    with (
        suppress(httpx.TransportError),
        wire.http.stream("GET", wire.url(web, path), headers=headers, timeout=None) as reply,
    ):
        wire.note(web, began, reply)
        fields = {}
        for line in reply.iter_lines() if reply.status_code == 200 else ():
            if line:
                name, _, value = line.partition(":")
                fields[name] = value.strip()
                continue
            if "data" in fields:
                yield fields["event"], fields.get("id"), json.loads(fields["data"])
            fields = {}
