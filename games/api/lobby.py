"""Creating, finding and joining matches."""

from typing import Any, get_args
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import UNSET, Struct, UnsetType
from rest_framework.request import Request

from games import engine
from games.actions import idempotency, lobby
from games.api import bodies
from games.api.clubs import club_named_in
from games.engine.sides import can_be_seated
from games.models import OPEN, Match
from games.queries import belonging, lists, projection, viewing
from games.queries.replies import MatchStatus, MatchView, Preview
from players.accounts.lifecycle import find_player
from players.api.auth import PlayerView
from players.models import Player
from uno13_api.http.fields import StrictSerializer, Word
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.problems import Problem, invalid
from uno13_api.http.rates import client_address, spend
from uno13_api.http.views import PublicView, compressed, reply
from uno13_api.openapi.operation import operation

NEWEST_FIRST = ("-created_at", "id")
JOIN_ERRORS = (
    "not_found",
    "not_member",
    "not_accepting",
    "match_full",
    "match_started",
    "match_not_active",
    "limit_reached",
)


class MatchList(Struct):
    """`count` comes with `turn=mine` and `plan=none`: how many there are in all."""

    results: list[MatchView]
    next: str | None
    count: int | UnsetType = UNSET


class Presets(Struct):
    uno13: engine.Rules
    classic: engine.Rules
    party: engine.Rules


class MatchesQuery(PageQuery):
    status = Word(get_args(MatchStatus), required=False)
    turn = Word(("mine",), required=False, help_text="The inbox: matches that wait for you, nearest deadline first.")
    plan = Word(("none",), required=False, help_text="Running matches in which you have no plan.")


class LobbyQuery(PageQuery):
    status = Word(OPEN, default="waiting", help_text="`active` lists running matches, to watch.")


class LobbyView(PlayerView):
    def show(self, match: Match, status: int = 200) -> HttpResponse:
        return reply(viewing.view_of(match, self.player.id), status)

    def show_page(self, matches: QuerySet[Match], query: dict[str, Any]) -> HttpResponse:
        rows, next_url = paginate(self.request, matches, ordering=NEWEST_FIRST, query=query)
        return reply(Page(viewing.views_of(rows, self.player.id), next_url))


class MatchesView(LobbyView):
    @operation("listMatches", summary="List your matches", tag="Matches", query=MatchesQuery, replies={200: MatchList})
    @compressed
    def get(self, request: Request) -> HttpResponse:
        query = self.query(MatchesQuery)
        inbox = "turn" in query
        matches = lists.inbox_of(self.player) if inbox else lists.seated_in(self.player, query.get("status"))
        if "plan" in query:
            matches = matches.filter(pk__in=lists.unplanned_by(self.player))
        if inbox and "status" in query:
            matches = matches.filter(status=query["status"])
        rows, next_url = paginate(request, matches, ordering=("urgency" if inbox else "-listed_at", "id"), query=query)
        return reply(
            MatchList(
                viewing.views_of(rows, self.player.id), next_url, matches.count() if inbox or "plan" in query else UNSET
            )
        )

    @operation(
        "createMatch",
        summary="Create a match",
        tag="Matches",
        body=bodies.NewMatchSerializer,
        replies={201: MatchView},
        errors=["not_accepting", "not_member", "not_host", "limit_reached"],
        idempotent=True,
        examples={
            "Against a bot": {"bots": ["normal"], "clock": {"turn_seconds": 60, "bot_seconds": 2}},
            "By correspondence": {"size": 4, "orders": {"call_uno": True}, "luck": "x7Tq"},
        },
    )
    def post(self, request: Request) -> HttpResponse:
        """A match with no free seat starts at once."""
        body = self.read(bodies.NewMatchSerializer)
        attempt = idempotency.attempt(self.idempotency_key(), body)
        if first := lobby.created_before(self.player, attempt):
            return self.show(first, 201)
        invite = _invitees(body.get("invite", []), host=self.player)
        setup = _setup(body, self.player)
        spend("matches", str(self.player.id))
        orders, luck = bodies.orders_in(body), body.get("luck")
        match = lobby.create_match(
            host=self.player,
            setup=setup,
            invite=invite,
            orders=orders,
            luck=luck,
            side=body.get("side"),
            attempt=attempt,
        )
        return self.show(match, 201)


class OpenMatchesView(LobbyView):
    @operation(
        "listLobby",
        summary="List public matches to join or to watch",
        tag="Matches",
        query=LobbyQuery,
        replies={200: Page[MatchView]},
    )
    @compressed
    def get(self, request: Request) -> HttpResponse:
        """Those with a free seat, unless `status` says otherwise."""
        query = self.query(LobbyQuery)
        listed = lists.watchable if query["status"] == "active" else lists.lobby
        return self.show_page(listed(self.player), query)


class InvitationsView(LobbyView):
    @operation(
        "listInvitations",
        summary="List the matches that you are invited to",
        tag="Matches",
        query=PageQuery,
        replies={200: Page[MatchView]},
    )
    @compressed
    def get(self, request: Request) -> HttpResponse:
        return self.show_page(lists.invited_to(self.player), self.query(PageQuery))


class PreviewView(PublicView):
    rates = {"GET": "join_codes"}

    @operation(
        "previewMatch",
        summary="Preview an invitation link",
        tag="Matches",
        replies={200: Preview},
        errors=["not_found"],
    )
    def get(self, request: Request, code: str) -> HttpResponse:
        return reply(projection.preview(lobby.find_by_code(code)))


class JoinByCodeView(LobbyView):
    @operation(
        "joinByCode",
        summary="Join a match by its code",
        tag="Matches",
        body=bodies.JoinByCodeSerializer,
        replies={200: MatchView},
        errors=JOIN_ERRORS,
        examples={"Join": {"code": "K7MP2XQD", "luck": "x7Tq"}},
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(bodies.JoinByCodeSerializer)
        spend("join_codes", client_address(request))
        match_id = lobby.find_by_code(body["code"]).id
        orders, luck = bodies.orders_in(body), body.get("luck")
        return self.show(
            lobby.join_match(
                match_id=match_id, player=self.player, orders=orders, luck=luck, side=body.get("side"), admitted=True
            )
        )


class JoinView(LobbyView):
    rates = {"POST": "moves"}

    @operation(
        "joinMatch",
        summary="Join a public match, or accept an invitation",
        tag="Matches",
        body=bodies.JoinSideSerializer,
        replies={200: MatchView},
        errors=JOIN_ERRORS,
        examples={"Join": {"luck": "x7Tq"}},
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """Joining again is harmless. Before the start it replaces the `luck`, `orders` and `side` that it carries."""
        body = self.read(bodies.JoinSideSerializer)
        orders, luck = bodies.orders_in(body), body.get("luck")
        return self.show(
            lobby.join_match(match_id=match_id, player=self.player, orders=orders, luck=luck, side=body.get("side"))
        )


class StartView(LobbyView):
    @operation(
        "startMatch",
        summary="Start with those who have joined",
        tag="Matches",
        replies={200: MatchView},
        errors=["not_found", "not_host", "match_started", "match_not_active", "too_few_players"],
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        self.read(StrictSerializer)
        return self.show(lobby.start_match(match_id=match_id, player=self.player))


class LeaveView(LobbyView):
    @operation(
        "leaveMatch",
        summary="Leave before the start, or decline",
        tag="Matches",
        replies={204: None},
        errors=["not_found", "not_seated", "match_started"],
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """The host's leaving cancels the match, as does the last opponent's declining a rematch."""
        self.read(StrictSerializer)
        lobby.leave_match(match_id=match_id, player=self.player)
        return reply(None, 204)


class RematchView(LobbyView):
    @operation(
        "rematch",
        summary="Play again with the same people and settings",
        tag="Matches",
        body=bodies.JoinSerializer,
        replies={200: MatchView},
        errors=["not_seated", "match_not_ended", *JOIN_ERRORS],
        examples={"Again": {"luck": "x7Tq"}},
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """Every caller is seated in the same new match. If that one is cancelled, the next call makes another.

        Each player keeps their standing orders, unless they send others.
        """
        body = self.read(bodies.JoinSerializer)
        spend("matches", str(self.player.id))
        orders, luck = bodies.orders_in(body), body.get("luck")
        return self.show(lobby.rematch(match_id=match_id, player=self.player, orders=orders, luck=luck))


class PresetsView(PublicView):
    @operation("listPresets", summary="Read the options of each preset", tag="Matches", replies={200: Presets})
    def get(self, request: Request) -> HttpResponse:
        return reply(Presets(**engine.PRESETS))


def _setup(body: dict[str, Any], host: Player) -> lobby.Setup:
    levels = body.get("bots", [])
    club, seated = club_named_in(body, host), body.get("seated", True)
    if not seated and not (club and body.get("invite")):
        raise invalid({"seated": [_("To take no seat, name a club, and invite some of its members.")]})
    if not seated and club and belonging.role_in(club.id, host.id) != "organiser":
        raise Problem("not_host", _("Only an organiser of the club can do this."))
    named = seated + len(body.get("invite", [])) + len(levels)
    preset, rules, clock = bodies.settings_in(body)
    possible = [size for size in range(engine.MIN_SEATS, engine.MAX_SEATS + 1) if can_be_seated(rules, size)]
    size = body.get("size", next((size for size in possible if size >= named), engine.MAX_SEATS))
    if size not in possible:
        raise invalid({"size": [_("With partners, a match has 4, 6, 8 or 10 seats.")]})
    if named > size:
        message = _("The host, the invited players and the bots need %(named)d seats, and there are %(size)d.")
        raise invalid({"size": [message % {"named": named, "size": size}]})
    return lobby.Setup(
        size=size,
        preset=preset,
        rules=rules,
        clock=clock,
        name=body.get("name") or "",
        rated=body.get("rated", True),
        visibility=body.get("visibility", "private"),
        chat=body.get("chat"),
        bots=levels,
        seated=seated,
        club_id=club.id if club else None,
    )


def _invitees(names: list[str], *, host: Player) -> list[Player]:
    players: list[Player] = []
    errors = {}
    for index, name in enumerate(names):
        player = find_player(name)
        if player is None:
            errors[f"invite.{index}"] = [_("There is no player called %(name)s.") % {"name": name}]
        elif player == host or player in players:
            errors[f"invite.{index}"] = [_("%(name)s already has a seat in this match.") % {"name": name}]
        else:
            players.append(player)
    if errors:
        raise invalid(errors)
    return players
