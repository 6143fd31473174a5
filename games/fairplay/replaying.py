"""Playing a log again from its seed, and comparing each entry with what the rules give."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, get_args

import msgspec

from games.engine import (
    Event,
    Malformed,
    MoveType,
    Position,
    Refusal,
    Rules,
    State,
    apply,
    from_position,
    halt,
    start,
)
from games.engine.scoring import call_time, concede
from games.fairplay.export import ExportedEntry

ENGINE_EVENT_TYPES = tuple(event.__struct_config__.tag for event in get_args(Event))


class Mismatch(Exception):
    """The record is wrong: at the entry with this version, or, with None, outside the log."""

    def __init__(self, version: int | None, what: str) -> None:
        super().__init__(what if version is None else f"entry {version}: {what}")
        self.version = version
        self.what = what


def replay(
    *,
    rules: Rules,
    rules_version: int,
    seed: str,
    lucks: Sequence[str],
    people: Sequence[bool],
    position: Position | None,
    entries: Iterable[ExportedEntry],
) -> State | None:
    """The state after the entries, None if nothing was dealt. Raises Mismatch at the first one that is wrong."""
    state: State | None = None
    called_off, last_type = False, ""
    for version, entry in enumerate(entries, 1):
        if entry.version != version:
            raise Mismatch(version, f"it is missing or out of order: entry {entry.version} stands in its place")
        before = state
        events: list[Event] = []
        try:
            if entry.type == "start" and entry.move is None:
                if state is not None or called_off:
                    raise Mismatch(version, "the match has already started or ended")
                if position is None:
                    state, events = start(rules, seed, lucks, rules_version=rules_version)
                else:
                    state, events = from_position(rules, seed, position, rules_version=rules_version)
            elif entry.type == "concede" and entry.move is None:
                if state is None or state.turn is None or last_type != "resign":
                    raise Mismatch(version, "only a resignation can concede a running match")
                state, events = concede(state, people)
            elif entry.type == "time_up" and entry.move is None:
                if state is None or state.turn is None:
                    raise Mismatch(version, "only a running match can run out of time")
                state, events = call_time(state)
            elif entry.move is not None or entry.type in get_args(MoveType):
                state, events = _apply(state, entry)
        except (Malformed, Refusal) as error:
            raise Mismatch(version, f"the rules refuse this {entry.type}: {error}") from None
        last_type = entry.type
        _compare(entry, events)
        _check_partija(entry, before or state)
        if any(map(calls_off, entry.events)):
            if called_off or (state is not None and state.turn is None):
                raise Mismatch(version, "the match has already ended")
            called_off, state = True, state and halt(state)
    return state


def calls_off(event: dict[str, Any]) -> bool:
    """Whether the server, not the rules, ends the match with this event."""
    return event.get("type") == "match_ended" and event.get("status") in ("abandoned", "cancelled")


def _apply(state: State | None, entry: ExportedEntry) -> tuple[State, list[Event]]:
    if entry.move is None or entry.move.type != entry.type:
        raise Mismatch(entry.version, f"its type is {as_json(entry.type)}, but its move is {as_json(entry.move)}")
    if state is None:
        raise Mismatch(entry.version, "it is a move before the deal")
    if entry.seat is None:
        raise Mismatch(entry.version, "it is a move by no seat")
    return apply(state, entry.seat, entry.move)


def _check_partija(entry: ExportedEntry, state: State | None) -> None:
    number = state.number if state else None
    if entry.partija != number:
        raise Mismatch(entry.version, f"its partija is {as_json(entry.partija)}, but should be {as_json(number)}")


def _compare(entry: ExportedEntry, events: list[Event]) -> None:
    recorded = [event for event in entry.events if event.get("type") in ENGINE_EVENT_TYPES and not calls_off(event)]
    # Through JSON, so that tuples become the lists that a record holds.
    replayed = msgspec.json.decode(msgspec.json.encode(events))
    for found, expected in zip_longest(recorded, replayed):
        if found != expected:
            raise Mismatch(entry.version, _difference(found, expected))


def _difference(found: dict[str, Any] | None, expected: dict[str, Any] | None) -> str:
    if found is None or expected is None or found["type"] != expected["type"]:
        names = [f"a {event['type']} event" if event else "no further event" for event in (found, expected)]
        return f"it records {names[0]} where the replay gives {names[1]}"
    field = next(key for key in expected | found if found.get(key, ...) != expected.get(key, ...))
    values = [as_json(event[field]) if field in event else "nothing" for event in (found, expected)]
    return f"its {found['type']} event has {values[0]} for {as_json(field)} where the replay gives {values[1]}"


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
