"""Reading one match: its view, its partijas and its export."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.http import parse_etags
from rest_framework.request import Request

from games import fairplay
from games.queries import access, exports, projection, viewing
from games.queries.replies import MatchView, PartijaRecord
from players.api.auth import PlayerView
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.problems import Problem
from uno13_api.http.views import compressed, reply
from uno13_api.openapi.operation import operation


class MatchDetailView(PlayerView):
    @operation(
        "getMatch", summary="Look at a match", tag="Matches", replies={200: MatchView, 304: None}, errors=["not_found"]
    )
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        match = access.visible_match(match_id, self.player.id)
        view = viewing.view_of(match, self.player.id)
        tag = f'"{view.tag}"'
        # A browser's cache would answer a 304 with the old `server_time`, and countdowns would be wrong.
        headers = {"ETag": f"W/{tag}", "Cache-Control": "no-store"}
        held = {each.removeprefix("W/") for each in parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))}
        return reply(None, 304, headers) if held & {tag, "*"} else reply(view, 200, headers)


class PartijasView(PlayerView):
    results_per_use = 50

    @operation(
        "listPartijas",
        summary="List a match's partijas",
        tag="Matches",
        query=PageQuery,
        replies={200: Page[PartijaRecord]},
        errors=["not_found"],
    )
    @compressed
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        query = self.query(PageQuery)
        partijas = access.visible_match(match_id, self.player.id).partijas.defer("dealt_state")
        rows, next_url = paginate(request, partijas, ordering=("number",), query=query)
        return reply(Page([projection.partija_record(row) for row in rows], next_url))


class PartijaDetailView(PlayerView):
    @operation(
        "getPartija",
        summary="Read one partija's result",
        tag="Matches",
        replies={200: PartijaRecord},
        errors=["not_found"],
    )
    def get(self, request: Request, match_id: UUID, number: int) -> HttpResponse:
        partija = access.visible_match(match_id, self.player.id).partijas.filter(number=number).first()
        if partija is None:
            raise Problem("not_found")
        return reply(projection.partija_record(partija))


class ExportView(PlayerView):
    rates = {"GET": "exports"}

    @operation(
        "exportMatch",
        summary="Download an ended match, with its seed",
        tag="Matches",
        replies={200: fairplay.Export},
        errors=["not_found", "match_not_ended"],
    )
    @compressed
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        """`uno13 verify FILE` checks it with no server."""
        export = exports.export_of(access.visible_match(match_id, self.player.id), self.player.id)
        return HttpResponse(
            fairplay.as_file(export),
            "application/json",
            headers={"Content-Disposition": f'attachment; filename="uno13-{match_id}.json"'},
        )
