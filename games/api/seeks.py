"""Quick match."""

from typing import get_args
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from games import engine
from games.actions import idempotency
from games.api import bodies
from games.matchmaking import seeks
from games.models.seek import Pace, SeekStatus
from games.queries.seeks import SeekInfo, seek_info
from players.api.auth import PlayerView
from uno13_api.http.fields import Integer, Word
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.views import reply
from uno13_api.openapi.operation import operation


class NewSeekSerializer(bodies.JoinSerializer):
    size = Integer(engine.MIN_SEATS, engine.MAX_SEATS)
    pace = Word(get_args(Pace), help_text="A minute a turn, or a day.")
    preset = Word(engine.PRESETS, required=False)
    bots_after = Integer(
        0,
        7 * bodies.DAY,
        required=False,
        allow_null=True,
        help_text="Seconds until bots fill the table. Default never.",
    )


class SeeksQuery(PageQuery):
    status = Word(get_args(SeekStatus), required=False)


class SeeksView(PlayerView):
    results_per_use = 50

    @operation("listSeeks", summary="List your seeks", tag="Matches", query=SeeksQuery, replies={200: Page[SeekInfo]})
    def get(self, request: Request) -> HttpResponse:
        """Newest first."""
        query, own = self.query(SeeksQuery), seeks.seeks_of(self.player)
        if "status" in query:
            own = own.filter(status=query["status"])
        rows, next_url = paginate(request, own, ordering=("-created_at", "id"), query=query)
        return reply(Page([seek_info(row) for row in rows], next_url))

    @operation(
        "createSeek",
        summary="Look for a quick match",
        tag="Matches",
        body=NewSeekSerializer,
        replies={201: SeekInfo},
        errors=["limit_reached"],
        idempotent=True,
        examples={"Now": {"size": 2, "pace": "live", "bots_after": 20}, "By the day": {"size": 4, "pace": "daily"}},
    )
    def post(self, request: Request) -> HttpResponse:
        """Seeks of the same size, pace and preset become one started match."""
        body = self.read(NewSeekSerializer)
        attempt = idempotency.attempt(self.idempotency_key(), body)
        return reply(seek_info(seeks.create_seek(player=self.player, attempt=attempt, **body)), 201)


class SeekView(PlayerView):
    @operation("getSeek", summary="Poll a seek", tag="Matches", replies={200: SeekInfo}, errors=["not_found"])
    def get(self, request: Request, seek_id: UUID) -> HttpResponse:
        """A `live` seek expires 30 seconds after you last polled it or held a stream."""
        return reply(seek_info(seeks.read_seek(seek_id=seek_id, player=self.player)))

    @operation(
        "cancelSeek", summary="Stop looking", tag="Matches", replies={204: None}, errors=["not_found", "match_started"]
    )
    def delete(self, request: Request, seek_id: UUID) -> HttpResponse:
        seeks.cancel_seek(seek_id=seek_id, player=self.player)
        return reply(None, 204)
