"""Playing: moves, the log, standing orders, and taking a seat back."""

from uuid import UUID

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from games import engine
from games.actions import idempotency, moves
from games.api import bodies
from games.engine.orders import NO_ORDERS, Orders
from games.engine.plans import Plan
from games.queries import access, projection, viewing
from games.queries.replies import Entry, MatchView, MoveReply
from players.api.auth import PlayerView
from players.api.orders import OrderFlagsSerializer
from uno13_api.http.fields import Integer, StrictSerializer
from uno13_api.http.paging import Page
from uno13_api.http.problems import Problem
from uno13_api.http.views import compressed, reply
from uno13_api.openapi.operation import operation

SEAT_ERRORS = ("not_found", "not_seated", "match_not_active")


class LogQuery(StrictSerializer):
    after = Integer(0, default=0, help_text="Give the entries after this version.")
    limit = Integer(1, 500, default=100, help_text="The most results to return.")


class MovesView(PlayerView):
    rates = {"POST": "moves"}
    results_per_use = 50

    @operation(
        "makeMove",
        summary="Make a move",
        tag="Play",
        body=bodies.MOVES,
        replies={201: MoveReply},
        errors=[
            *SEAT_ERRORS,
            *("stale_version", "not_your_turn", "move_not_allowed", "card_not_in_hand", "card_not_playable"),
        ],
        idempotent=True,
        examples={
            "Draw": {"type": "draw"},
            "Play a card": {"type": "play", "card": "red-7", "version": 42},
            "Play a wild, and call UNO": {"type": "play", "card": "wild", "color": "blue", "uno": True},
            "Play, and leave the suggested plan": {"type": "play", "card": "red-7", "plan": {}, "version": 42},
        },
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """The reply means that the move is stored. It holds the entries after the `version` sent, bots' included."""
        body = self.read(bodies.MOVES)
        version, planned = body.pop("version", None), body.pop("plan", None)
        plan = None if planned is None else msgspec.convert(planned, Plan)
        move, viewer = engine.SeatMove(**body), self.player.id
        attempt = idempotency.attempt(self.idempotency_key(), (move, version, plan) if plan else (move, version))
        moved = moves.submit_move(
            match_id=match_id, player=self.player, move=move, plan=plan, version=version, attempt=attempt
        )
        match = moved.change.match
        people = viewing.people_for(match, moved.entries, known=moved.change.people)
        view = moved.change.projection.view(viewer)
        return reply(
            MoveReply(view, projection.entry_views(match, moved.entries, people, viewer), moved.move_version), 201
        )

    @operation(
        "listMoves",
        summary="Read the log",
        tag="Play",
        query=LogQuery,
        replies={200: Page[Entry]},
        errors=["not_found", "stale_version"],
    )
    @compressed
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        """Oldest first, as you may see it. An `after` ahead of the match, as after a restore, is `stale_version`."""
        query = self.query(LogQuery)
        match = access.visible_match(match_id, self.player.id)
        if query["after"] > match.version:
            detail = _("The match has not reached that version. Forget what you know of it, and read it again.")
            raise Problem("stale_version", detail, version=match.version)
        last = query["after"] + query["limit"]
        next_url = request.build_absolute_uri(f"?after={last}&limit={query['limit']}") if last < match.version else None
        return reply(Page(viewing.log_of(match, self.player.id, **query), next_url))


class OrdersView(PlayerView):
    rates = {"PUT": "moves", "PATCH": "moves"}

    @operation(
        "getOrders",
        summary="Read your standing orders",
        tag="Play",
        replies={200: Orders},
        errors=["not_found", "not_seated"],
    )
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        match = access.visible_match(match_id, self.player.id)
        return reply(match.table.occupants[access.require_seat(match, self.player.id)].orders or NO_ORDERS)

    @operation(
        "setOrders",
        summary="Replace your standing orders",
        tag="Play",
        body=bodies.OrdersChangeSerializer,
        replies={200: Orders},
        errors=[*SEAT_ERRORS, "stale_version"],
        examples={
            "Skip the chores": {"forced": True, "call_uno": True},
            "Premove": {"premoves": [{"type": "play", "card": "red-7"}], "version": 42},
        },
    )
    def put(self, request: Request, match_id: UUID) -> HttpResponse:
        """They act at once if they apply. The reply is what stands afterwards."""
        body = self.read(bodies.OrdersChangeSerializer)
        version = body.pop("version", None)
        orders = msgspec.convert(body, Orders)
        return reply(moves.set_orders(match_id=match_id, player=self.player, orders=orders, version=version))

    @operation(
        "updateOrders",
        summary="Change some of your standing orders",
        tag="Play",
        body=OrderFlagsSerializer,
        replies={200: Orders},
        errors=SEAT_ERRORS,
        examples={"Call UNO from now on": {"call_uno": True}},
    )
    def patch(self, request: Request, match_id: UUID) -> HttpResponse:
        """What is left out stays as it is, premoves too, so two devices do not undo each other's changes."""
        return reply(
            moves.change_orders(match_id=match_id, player=self.player, changes=self.read(OrderFlagsSerializer))
        )


class ReclaimView(PlayerView):
    rates = {"POST": "moves"}

    @operation(
        "reclaimSeat",
        summary="Take your seat back after an absence",
        tag="Play",
        replies={200: MatchView},
        errors=SEAT_ERRORS,
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """Harmless if you are not absent."""
        self.read(StrictSerializer)
        return reply(viewing.view_of(moves.reclaim_seat(match_id=match_id, player=self.player), self.player.id))
