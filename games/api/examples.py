"""Examples of the main replies, by their names in the schema. Those of requests stand beside their views."""

from typing import Any

import msgspec

from games import engine
from games.table import resolve_clock

_MATCH_ID = "5d1c7a52-3e0b-4c6f-9a41-7b2f8e6d0c13"
_DEADLINE = "2027-01-09T18:30:00Z"
_ANNA = {"id": "c2a4e8f0-61b7-4d39-8c55-0e9f3b7a1d26", "username": "anna", "display_name": "Anna"}
_SEAT = {"side": None, "status": "playing", "score": 0, "bank_seconds": 0, "paused": None}

_VIEW = {
    "id": _MATCH_ID,
    "tag": "9f2c41d07be3a865",
    "name": "Friday night",
    "status": "active",
    "version": 17,
    "server_time": "2027-01-08T18:30:00Z",
    "created_at": "2027-01-06T09:12:00Z",
    "updated_at": "2027-01-08T18:30:00Z",
    "ended_at": None,
    "visibility": "private",
    "chat": "text",
    "join_code": None,
    "host": 0,
    "hosting": True,
    "size": 2,
    "preset": "uno13",
    "rules": msgspec.to_builtins(engine.resolve_rules("uno13", {})),
    "clock": msgspec.to_builtins(resolve_clock()),
    "seed_hash": engine.seed_hash("00" * 32),
    "invited": [],
    "rematch": None,
    "club": None,
    "tournament": None,
    "ends_by": None,
    "seats": [
        {"seat": 0, "player": _ANNA, "bot": None, "card_count": 3, **_SEAT},
        {"seat": 1, "player": None, "bot": "normal", "card_count": 4, **_SEAT},
    ],
    "partija": {
        "number": 1,
        "dealer": 1,
        "turn": 0,
        "phase": "play",
        "direction": 1,
        "top": "green-4",
        "color": "green",
        "pending": None,
        "exposed": None,
        "draw_count": 88,
        "discard_count": 13,
        "deadline": _DEADLINE,
    },
    "you": {
        "seat": 0,
        "hand": ["green-skip", "red-8", "blue-4"],
        "drawn": None,
        "luck": None,
        "planned": False,
        "since": 16,
        "unread": 0,
        "legal_moves": [{"type": "play", "card": "green-skip"}, {"type": "play", "card": "blue-4"}, {"type": "draw"}],
    },
    "result": None,
    "rated": False,
    "standings": None,
    "end_reason": None,
}

_ENTRY = {
    "version": 17,
    "partija": 1,
    "seat": 1,
    "type": "play",
    "by": "bot",
    "at": "2027-01-08T18:30:00Z",
    "events": [
        {"type": "played", "seat": 1, "card": "green-4", "color": "green", "target": None, "jump_in": False},
        {"type": "turn", "seat": 0, "phase": "play", "pending": None, "exposed": None},
        {"type": "deadline_set", "deadline": _DEADLINE},
    ],
}

EXAMPLES: dict[str, Any] = {
    "MatchView": _VIEW | {"last_move": _ENTRY},
    "Entry": _ENTRY,
    "PlayerRef": _ANNA,
    "MatchSummary": {
        "id": _MATCH_ID,
        "version": 17,
        "status": "active",
        "your_turn": True,
        "deadline": _DEADLINE,
        "member": True,
    },
}
