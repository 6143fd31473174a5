"""Friends, blocks, opponents and reports."""

from datetime import datetime

from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request

from games.actions import idempotency, people
from games.chat import evidence
from games.queries.opponents import opponents_of
from players.accounts.lifecycle import find_player
from players.accounts.replies import PlayerRef
from players.accounts.social_replies import Friend, ReportInfo
from players.api.auth import PlayerView
from players.api.fields import Paragraphs
from players.models import REPORT_REASONS, Player
from players.social import blocks, friends, reports
from uno13_api.http.fields import LARGEST_EXACT, Integer, StrictSerializer, Text, Word
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.problems import Problem, invalid
from uno13_api.http.views import reply
from uno13_api.openapi.operation import operation


class Opponent(Struct):
    """Your ended matches together. You `won` those that you won and they lost, and `lost` the reverse."""

    player: PlayerRef
    last_played_at: datetime
    played: int
    won: int
    lost: int


class NewReportSerializer(StrictSerializer):
    player = Text(max_length=150, help_text="A username or an id.")
    reason = Word(REPORT_REASONS)
    match_id = serializers.UUIDField(required=False, allow_null=True)
    message_id = Integer(1, LARGEST_EXACT, required=False, allow_null=True, help_text="Needs `match_id`.")
    text = Paragraphs(max_length=reports.MAX_TEXT, required=False, allow_null=True, allow_blank=True)


class PeopleView(PlayerView):
    results_per_use = 50

    def other(self, name: str) -> Player:
        if player := find_player(name):
            return player
        raise Problem("not_found", _("There is no player called %(name)s.") % {"name": name})


class FriendsView(PeopleView):
    @operation(
        "listFriends",
        summary="List your friends and requests",
        tag="People",
        query=PageQuery,
        replies={200: Page[Friend]},
    )
    def get(self, request: Request) -> HttpResponse:
        """Open requests come first, and the newest first."""
        ordering = ("accepted", "-id")
        rows, next_url = paginate(request, friends.seen_by(self.player), ordering=ordering, query=self.query(PageQuery))
        return reply(Page([Friend.of(row, self.player.id) for row in rows], next_url))


class FriendView(PeopleView):
    @operation(
        "addFriend",
        summary="Ask to be friends, or accept",
        tag="People",
        replies={200: Friend},
        errors=["not_found", "limit_reached"],
    )
    def put(self, request: Request, name: str) -> HttpResponse:
        self.read(StrictSerializer)
        other = self.other(name)
        return reply(Friend(PlayerRef.of(other), people.befriend(player=self.player, other=other)))

    @operation(
        "removeFriend",
        summary="End a friendship, or withdraw or decline a request",
        tag="People",
        replies={204: None},
        errors=["not_found"],
    )
    def delete(self, request: Request, name: str) -> HttpResponse:
        friends.end(player=self.player, other=self.other(name))
        return reply(None, 204)


class BlocksView(PeopleView):
    @operation(
        "listBlocks",
        summary="List whom you have blocked",
        tag="People",
        query=PageQuery,
        replies={200: Page[PlayerRef]},
    )
    def get(self, request: Request) -> HttpResponse:
        made = self.player.blocks_made.select_related("blocked")
        rows, next_url = paginate(request, made, ordering=("-id",), query=self.query(PageQuery))
        return reply(Page([PlayerRef.of(row.blocked) for row in rows], next_url))


class BlockView(PeopleView):
    @operation(
        "blockPlayer",
        summary="Block a player",
        tag="People",
        replies={204: None},
        errors=["not_found", "limit_reached"],
    )
    def put(self, request: Request, name: str) -> HttpResponse:
        """They are not told. A match that you already share plays on."""
        self.read(StrictSerializer)
        people.block(player=self.player, other=self.other(name))
        return reply(None, 204)

    @operation("unblockPlayer", summary="Lift a block", tag="People", replies={204: None}, errors=["not_found"])
    def delete(self, request: Request, name: str) -> HttpResponse:
        people.unblock(player=self.player, other=self.other(name))
        return reply(None, 204)


class OpponentsView(PeopleView):
    results_per_use = 5

    @operation(
        "listOpponents",
        summary="List whom you have played with",
        tag="People",
        query=PageQuery,
        replies={200: Page[Opponent]},
    )
    def get(self, request: Request) -> HttpResponse:
        """The latest first, without those whom you have blocked."""
        met = opponents_of(self.player).exclude(id__in=blocks.blocked_by(self.player))
        rows, next_url = paginate(request, met, ordering=("-last_played_at", "id"), query=self.query(PageQuery))
        results = [Opponent(PlayerRef.of(row), row.last_played_at, row.played, row.won, row.lost) for row in rows]
        return reply(Page(results, next_url))


class ReportsView(PeopleView):
    @operation(
        "createReport",
        summary="Report a player to staff",
        tag="People",
        body=NewReportSerializer,
        replies={201: ReportInfo},
        errors=["not_found", "limit_reached"],
        idempotent=True,
        examples={"A name": {"player": "boris", "reason": "name"}},
    )
    def post(self, request: Request) -> HttpResponse:
        """The report keeps the player's names and, with `match_id`, their last messages there."""
        body = self.read(NewReportSerializer)
        attempt = idempotency.attempt(self.idempotency_key(), body)
        key, body_hash = attempt or (None, "")
        report = reports.filed_before(self.player, key)
        if report is None:
            if (player := find_player(body["player"])) is None:
                raise invalid({"player": [_("There is no player called %(name)s.") % {"name": body["player"]}]})
            complaint = reports.Complaint(
                player=player,
                reason=body["reason"],
                text=body.get("text") or "",
                match_id=body.get("match_id"),
                message_id=body.get("message_id"),
            )
            quotes = evidence.quotes_for(self.player, complaint)
            report = reports.file(
                reporter=self.player, complaint=complaint, quotes=quotes, key=key, body_hash=body_hash
            )
        if attempt:
            attempt.require_same(report.body_hash)
        return reply(ReportInfo.of(report), 201)
