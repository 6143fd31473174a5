"""A home screen in one call."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from games.queries import catching_up
from players.api.auth import PlayerView
from uno13_api.http.fields import StrictSerializer, Text
from uno13_api.http.policies import spend_route_rate
from uno13_api.http.views import compressed, reply
from uno13_api.openapi.operation import operation

LONGEST_TAG = 64


class Tags(serializers.DictField):
    """Checked in one plain loop, since there are hundreds."""

    child = Text(max_length=LONGEST_TAG, allow_blank=True)

    def run_child_validation(self, data: Any) -> dict[Any, str]:
        if len(data) > catching_up.MOST_KNOWN:
            raise serializers.ValidationError(_("Name at most %(most)d matches.") % {"most": catching_up.MOST_KNOWN})
        tags = {}
        for key, tag in data.items():
            try:
                tags[UUID(key.strip())] = tag
            except ValueError:
                raise serializers.ValidationError({key: [_("Must be a match's id.")]}) from None
            if not isinstance(tag, str) or len(tag) > LONGEST_TAG:
                raise serializers.ValidationError({key: [_("Must be the tag of that match's view.")]})
        return tags


class SyncSerializer(StrictSerializer):
    known = Tags(
        required=False,
        help_text=f"The `tag` of each view that you hold, by match id; {catching_up.MOST_KNOWN} at most.",
    )


class SyncView(PlayerView):
    rates = {"POST": "reads"}

    @operation(
        "sync",
        summary="Catch up with all your matches",
        tag="Matches",
        body=SyncSerializer,
        replies={200: catching_up.Changes},
        examples={
            "At first": {"known": {}},
            "Later": {"known": {"5d1c7a52-3e0b-4c6f-9a41-7b2f8e6d0c13": "9f2c41d07be3a865"}},
        },
    )
    @compressed
    def post(self, request: Request) -> HttpResponse:
        """Covers your unfinished matches, your invitations, and whichever others you name. It changes nothing."""
        known = self.read(SyncSerializer).get("known", {})
        comparison = catching_up.to_compare(self.player.id, known)
        if cost := max(len(comparison.matches), len(known)) // self.results_per_use:
            spend_route_rate(request, self, cost=cost)
        return reply(catching_up.changes(comparison, self.player.id, known))
