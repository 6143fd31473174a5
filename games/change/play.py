"""Dealing and moving in a locked match: the engine's step, and all that follows from it."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import timedelta

from msgspec.structs import replace

from games import bots, engine
from games.change import endings, invitations, outages, partnering, planning
from games.change.change import Change
from games.engine import Dealt, PartijaEnded
from games.engine.sides import together
from games.models import By, Move, Partija, Seat
from games.queries import downtime
from games.table import clocks
from games.table.events import PublicEvent, SeatChanged, Started


def deal(change: Change, *, by: By, seat: int | None = None) -> None:
    """Start the match with those who are seated."""
    match, table = change.match, change.table
    reseated = partnering.sit_opposite(change)
    if match.position is None:
        state, events = engine.start(
            table.rules, match.seed, [occupant.luck for occupant in table.occupants], rules_version=match.rules_version
        )
    else:
        state, events = engine.from_position(table.rules, match.seed, match.position, rules_version=match.rules_version)
    match.status, match.started_at, match.size = "active", change.now, len(table.occupants)
    invitations.note_untaken(change, table.invited)
    absentees = [each for each in (*table.invited, *table.onlookers) if each not in table.seated]
    table.missed = {each: table.missed.get(each, 0) + 1 for each in absentees}
    table.invited, table.kept_orders = [], {}
    table.revisions = {player_id: table.revisions[player_id] for player_id in table.seated}
    table.rated = not (match.sandbox or table.friendly) and all(
        occupant.player_id and not change.people[occupant.player_id].is_guest for occupant in table.occupants
    )
    Seat.objects.filter(match=match).delete()
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player_id=occupant.player_id, bot=occupant.bot or "")
        for number, occupant in enumerate(table.occupants)
    )
    _take_step(change, state, events)
    begin_turn(change)
    starter = reseated[0].order.index(seat) if reseated and seat is not None else seat
    change.record("start", [Started(match.size, table.rated), *reseated, *events], by=by, seat=starter)


def make_move(change: Change, seat: int, move: engine.SeatMove, *, by: By) -> Move:
    """Apply a move, or raise the engine's refusal."""
    match, table, before = change.match, change.table, change.match.dealt
    state, events = engine.apply(before, seat, move)
    if by != "timeout" and clocks.is_spending_bank(table, change.now):  # the sweep may not have come here yet
        outages.give_back(change, downtime.read())
    _take_step(change, state, events)

    after: list[PublicEvent] = []
    if by != "player":
        table.unattended += 1
    if move.type == "resign":
        Seat.objects.filter(match=match, number=seat).update(status="resigned")
        planning.end_plan(change, seat)
    elif by == "player":
        after += mark_present(change, seat)
        table.occupants[seat].since = match.version + 1
    is_turn_move = move.type in engine.TURN_MOVES
    if is_turn_move or move.type == "resign":
        table.stale_before = match.version + 1
    moved_on = (state.turn, state.number) != (before.turn, before.number)
    if moved_on or (is_turn_move and move.type not in engine.SAME_TURN_GOES_ON):
        after += clocks.end_turn(table, change.now)
        begin_turn(change)

    with endings.ending(change, "finished") if state.result else nullcontext():
        entry = change.record(move.type, [*events, *after], by=by, seat=seat, move=move, partija=before.number)
    if state.number != before.number:
        planning.end_with_the_partija(change)
    if move.type == "resign":
        endings.concede_if_deserted(change)
    return entry


def mark_present(change: Change, seat: int) -> list[PublicEvent]:
    """The player has acted in person, so an absence is over."""
    occupant = change.table.occupants[seat]
    clocks.welcome(change.table, seat)
    occupant.timeouts, occupant.last_moved_at = 0, change.now
    change.table.unattended = 0
    if not occupant.absent:
        return []
    had_stand_in, occupant.absent, occupant.stand_in = occupant.stand_in, False, False
    if had_stand_in and change.match.dealt.turn == seat:
        begin_turn(change)
    return [SeatChanged(seat, "playing")]


def begin_turn(change: Change) -> None:
    """Start the clock of the seat on turn, as of the entry about to be recorded."""
    match, seat = change.match, change.match.dealt.turn
    match.turn_version = match.version + 1
    if seat is None:
        return
    if player_id := change.table.occupants[seat].player_id:
        # Hours set a moment ago count for this turn, although the match has yet to follow the change.
        clocks.follow_availability(change.table, seat, change.people[player_id].availability, change.now)
    clocks.begin_turn(change.table, seat, change.now)
    if change.table.occupants[seat].timeouts >= change.table.clock.max_timeouts and waits_for(change, seat):
        change.table.turn = None


def waits_for(change: Change, seat: int) -> bool:
    """Alone against bots a player keeps nobody waiting, so the match waits for them instead of going on without."""
    playing = zip(change.table.occupants, change.match.dealt.playing, strict=True)
    people = [number for number, (occupant, still_in) in enumerate(playing) if still_in and occupant.player_id]
    return people == [seat] and change.table.clock.on_absence != "resign"


def wake_bots(change: Change) -> None:
    table = change.table
    has_bots = any(occupant.played_by for occupant in table.occupants)
    table.automatic_at = change.now + timedelta(seconds=table.clock.bot_seconds) if has_bots else None


def _take_step(change: Change, state: engine.State, events: Sequence[engine.Event]) -> None:
    match, table = change.match, change.table
    match.state, table.active_at = state, change.now
    wake_bots(change)
    for seat, occupant in enumerate(table.occupants):
        if occupant.played_by in bots.REMEMBERS:
            memory = occupant.memory or bots.Memory()
            occupant.memory = bots.remember(memory, seat, engine.seen(events, seat), state.rules)
        else:
            occupant.memory = None
    for event in events:
        if isinstance(event, PartijaEnded):
            Partija.objects.filter(match=match, number=event.number).update(
                status="finished", winner=event.winner, points=event.points, hands=event.hands, ended_at=change.now
            )
            for seat, occupant in enumerate(table.occupants):
                if event.winner is not None and state.playing[seat]:
                    occupant.partijas_won += together(table.rules, len(table.occupants), seat, event.winner)
        elif isinstance(event, Dealt):
            for occupant in table.occupants:
                if occupant.orders and occupant.orders.premoves:  # they were chosen for a hand that is gone
                    occupant.orders = replace(occupant.orders, premoves=())
            Partija.objects.create(
                match=match,
                number=event.partija,
                dealer=event.dealer,
                dealt_version=match.version + 1,
                dealt_state=state,
                dealt_at=change.now,
            )
