"""Checks on the parts of a log that the rules do not produce: the entries' labels, and who sat where."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec

from games.engine import MoveType
from games.fairplay.export import Export, ExportedEntry
from games.fairplay.replaying import Mismatch

# Each type of entry that is no move, with the event that it always begins with.
FIRST_EVENTS: dict[str, dict[str, str]] = {
    "create": {"type": "joined"},
    "join": {"type": "joined"},
    "luck": {"type": "luck_set"},
    "side": {"type": "side_chosen"},
    "leave": {"type": "left"},
    "decline": {"type": "declined"},
    "invite": {"type": "invited"},
    "start": {"type": "started"},
    "cancel": {"type": "match_ended", "status": "cancelled"},
    "abandon": {"type": "match_ended", "status": "abandoned"},
    "concede": {"type": "match_ended", "status": "finished"},
    "time_up": {"type": "match_ended", "status": "finished"},
    "absent": {"type": "seat_changed", "status": "absent"},
    "reclaim": {"type": "seat_changed", "status": "playing"},
    "outage": {"type": "time_given_back"},
    "profile": {"type": "player_changed"},
    "handover": {"type": "player_changed"},
    "rematch": {"type": "rematch_made"},
}
CLOCK_ENTRIES = ("pause", "extend")
CLOCK_EVENTS = ("pause_changed", "deadline_set", "bank_spent")
MOVERS = ("player", "timeout", "order", "bot", "admin", "system")


def with_labels_checked(entries: Iterable[ExportedEntry]) -> Iterator[ExportedEntry]:
    """Each entry is checked just after it is replayed, so that whichever is wrong first gets named."""
    for entry in entries:
        yield entry
        if not _type_fits(entry):
            raise Mismatch(entry.version, f"its type, {entry.type!r}, does not fit what it records")
        if entry.by not in MOVERS or (entry.type == "timeout" and entry.by in ("player", "order", "bot")):
            raise Mismatch(entry.version, f"a {entry.type} cannot be by {entry.by!r}")


def check_seats(export: Export) -> None:
    """The list of seats is the one that the log's joins and leavings give."""
    joins: list[tuple[int, dict[str, Any]]] = []
    for entry in export.moves:
        for event in entry.events:
            if event.get("type") == "joined" and event.get("seat") == len(joins):
                joins.append((entry.version, event))
            elif event.get("type") == "left" and event.get("seat") in range(len(joins)):
                del joins[int(event["seat"])]
            elif (entry.type, event.get("type")) == ("handover", "player_changed"):
                if event.get("seat") in range(len(joins)):
                    taken = int(event["seat"])
                    joins[taken] = entry.version, joins[taken][1] | {"player": event.get("player")}
            elif event.get("type") == "reseated":
                joins = [joins[before] for before in _order(entry, event, len(joins))]
            elif event.get("type") in ("joined", "left"):
                raise Mismatch(entry.version, f"nobody can have {event['type']} at seat {event.get('seat')!r}")
    if len(joins) != len(export.seats):
        raise Mismatch(None, f"there are {len(export.seats)} seats, but the log fills {len(joins)}")
    for seat, (version, joined) in zip(export.seats, joins, strict=True):
        if (msgspec.to_builtins(seat.player), seat.bot) != (joined.get("player"), joined.get("bot")):
            raise Mismatch(None, f"seat {seat.seat} is not held by the one who took it in entry {version}")


def _order(entry: ExportedEntry, reseated: dict[str, Any], seats: int) -> list[int]:
    order = reseated.get("order")
    is_whole = isinstance(order, list) and len(order) == seats and all(seat in order for seat in range(seats))
    if entry.type != "start" or not is_whole:
        raise Mismatch(entry.version, f"the players cannot have moved to the seats {order!r}")
    return [int(before) for before in reseated["order"]]


def _type_fits(entry: ExportedEntry) -> bool:
    if entry.type in CLOCK_ENTRIES:
        return all(event.get("type") in CLOCK_EVENTS for event in entry.events)
    if entry.type == "remove":
        return [event.get("type") for event in entry.events] in (["left"], ["declined"])
    if entry.type not in FIRST_EVENTS:
        return entry.type in get_args(MoveType)
    if (entry.type == "create") != (entry.version == 1) or not entry.events:
        return False
    if entry.type == "create" and entry.events[0].get("type") == "invited":  # by a host who takes no seat
        return True
    return FIRST_EVENTS[entry.type].items() <= entry.events[0].items()
