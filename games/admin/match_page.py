"""All that a match's page shows. Each part reads a bounded piece of the match, however long that is."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html
from msgspec.structs import asdict

from games import engine
from games.admin import cards, drawing, names, secrecy, words
from games.admin.names import Names
from games.admin.secrecy import Sight
from games.engine.orders import Orders
from games.engine.plans import Plan
from games.models import Match, Partija, Seat
from games.queries import stored
from games.table import Occupant, Table
from uno13_api.adminkit import markup

ENTRIES_A_PAGE = 30
PARTIJAS_A_SHEET = 20


class SeatRow(NamedTuple):
    number: int | None
    who: str
    standing: str
    bank: str | None
    timeouts: int | None
    luck: str | None
    orders: str | None


class SheetRow(NamedTuple):
    number: int
    dealt_version: int
    status: str
    cells: list[tuple[int, int, bool]]  # points, the score after them, and whether the seat won


def context(request: HttpRequest, match: Match) -> dict[str, Any]:
    at = _version_asked(request, match)
    sight = secrecy.sight_of(request, match, page=f"the match at entry {at}")
    called, snapshot = Names(match), stored.snapshot(match.pk)
    # Pages are counted from the end, so that the one which opens first is full.
    last = match.version - (match.version - at) // ENTRIES_A_PAGE * ENTRIES_A_PAGE
    first = max(1, last - ENTRIES_A_PAGE + 1)
    moves = stored.moves().filter(match=match, version__range=(first, last)).order_by("version")

    table: drawing.Drawing | str
    if snapshot and snapshot.state and snapshot.version == at:
        table = drawing.draw(snapshot.state if match.is_open else engine.halt(snapshot.state), called, sight)
    else:
        table = drawing.draw_at(match, at, called, sight)
    return {
        "sight": sight,
        "standing": markup.joined([names.standing(match), *names.suspensions(match)]),
        "damaged": snapshot is None,
        "table": table,
        "at": at,
        "entries": [words.entry(move, called, sight) for move in moves],
        "first": first,
        "last": last,
        "earlier": first - 1,
        "later": last + 1 if last < match.version else None,
        "seats": [_seat_row(seat, snapshot.table if snapshot else None, sight) for seat in called.seats],
        "seat_names": [called.seat(seat.number) for seat in called.seats if seat.number is not None],
        "facts": _facts(match, snapshot.table if snapshot else None, sight),
        "rules": _settings(snapshot.table.rules) if snapshot else (),
        "clock": _settings(snapshot.table.clock) if snapshot else (),
        **_score_sheet(match, snapshot.state if snapshot else None, at),
    }


def _version_asked(request: HttpRequest, match: Match) -> int:
    typed = request.GET.get("at", "").strip()
    if typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= match.version:
        return int(typed)
    if typed:
        messages.warning(request, f"This match has the entries 1 to {match.version}. The latest is shown.")
    return match.version


def _score_sheet(match: Match, state: engine.State | None, at: int) -> dict[str, Any]:
    partijas = Partija.objects.filter(match=match).order_by("-number")
    # Counted back from today's scores, since a sandbox match need not begin at zero.
    scores = list(state.scores) if state else None
    rows: list[SheetRow] = []
    for number, version, status, winner, points in partijas.values_list(
        "number", "dealt_version", "status", "winner", "points"
    ):
        cells = []
        if scores and points and state and (number < state.number or state.result):
            cells = [(gain, scores[seat], seat == winner) for seat, gain in enumerate(points)]
            scores = [score - gain for gain, score, _ in cells]
        rows.append(SheetRow(number, version, status, cells))
    rows.reverse()
    start = max(0, sum(row.dealt_version <= at for row in rows) - 1) // PARTIJAS_A_SHEET * PARTIJAS_A_SHEET
    end = start + PARTIJAS_A_SHEET
    return {
        "sheet": rows[start:end] if state else [],
        "sheet_earlier": rows[start - 1] if start else None,
        "sheet_later": rows[end] if end < len(rows) else None,
        "scores": state.scores if state else (),
    }


def _seat_row(seat: Seat, table: Table | None, sight: Sight) -> SeatRow:
    who = names.in_full(seat.player) if seat.player else names.occupant(seat)
    occupant = _occupant_of(seat, table) if table else None
    notes = [seat.outcome, "" if seat.status == "joined" else seat.status]
    if occupant is None or seat.bot:
        return SeatRow(seat.number, who, _badges(notes), None, None, None, None)
    notes += [
        "absent" * occupant.absent,
        "bot stands in" * occupant.stand_in,
        (occupant.paused or "").replace("_", " "),
    ]
    luck, orders = (occupant.luck, _instructions(occupant)) if sight.everything else (None, None)
    return SeatRow(seat.number, who, _badges(notes), markup.duration(occupant.bank), occupant.timeouts, luck, orders)


def _occupant_of(seat: Seat, table: Table) -> Occupant | None:
    return table.occupant_of(seat.player_id) if seat.player_id else None


def _badges(notes: list[str]) -> str:
    return markup.joined(markup.badge(note, "good" if note == "won" else "plain") for note in notes if note)


def _instructions(occupant: Occupant) -> str:
    parts = [_orders(occupant.orders), _plan(occupant.plan.plan) if occupant.plan else ""]
    return markup.joined(filter(None, parts), "; ")


def _plan(plan: Plan) -> str:
    settings = f"wake_at: {plan.wake_at}, draw4: {plan.draw4}" + (f", turns: {plan.turns}" if plan.turns else "")
    ranked = cards.cards(each.card for each in plan.cards) if plan.cards else "as suggested"
    return format_html("plan: {}, keep: {}, {}", ranked, cards.cards(plan.keep) if plan.keep else "nothing", settings)


def _orders(orders: Orders | None) -> str:
    if orders is None:
        return ""
    given: list[str] = [name for name, value in asdict(orders).items() if value is True]
    if orders.draw4 != "ask":
        given.append(f"draw4: {orders.draw4}")
    if orders.premoves:
        given.append(format_html("premoves: {}", cards.cards(move.card for move in orders.premoves if move.card)))
    return markup.joined(given, ", ")


def _facts(match: Match, table: Table | None, sight: Sight) -> list[tuple[str, object]]:
    def when(at: Any) -> str | None:
        return at and format_html("{} ({})", markup.moment(at), markup.from_now(at))

    try:
        seed_hash = engine.seed_hash(match.seed)
    except ValueError:
        seed_hash = "the seed is damaged"
    facts = {
        "Id": format_html("<code>{}</code>", match.pk),
        "Name": match.name and format_html("<bdi>{}</bdi>", match.name),
        "Kind": f"{match.preset}, {match.visibility}, {match.size} seats{', rated' if table and table.rated else ''}",
        "Created": when(match.created_at),
        "Started": when(match.started_at),
        "Ended": when(match.ended_at),
        "Deadline": when(match.deadline),
        "Next sweep": when(match.due_at),
        "Failed sweeps": match.failures and f"{match.failures} in a row, the last with {match.last_error}",
        "Runs ahead by": table and table.time_offset and markup.duration(table.time_offset),
        "Rematch": match.rematch_id and names.match_link(match.rematch_id),
        "Seed hash": format_html("<code>{}</code>", seed_hash),
        "Seed": format_html("<code>{}</code>", match.seed) if sight.everything else "hidden",
    }
    return [(label, value) for label, value in facts.items() if value]


def _settings(options: Any) -> list[tuple[str, object]]:
    spelt = {"True": "yes", "False": "no", "None": "none"}
    return [(name, spelt.get(str(value), value)) for name, value in asdict(options).items()]
