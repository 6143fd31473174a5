"""The caller's notice channels."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.serializers import ListField

from players.accounts.replies import ChannelInfo, PushPublicKey
from players.api.auth import PlayerView
from players.api.receivers import AppleToken, DeviceToken, ExpoToken, PushSubscriptionSerializer, ReceiverUrl
from players.delivery import channels
from players.delivery.transports import webpush
from players.models import NOTICE_KINDS, ChannelType
from uno13_api.http.fields import Flag, StrictSerializer, Word
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation


class _KindsSerializer(StrictSerializer):
    kinds = ListField(child=Word(NOTICE_KINDS), required=False, max_length=20, help_text="At first, all of them.")


class EmailChannelSerializer(_KindsSerializer):
    type = Word([ChannelType.EMAIL.value])


class WebhookChannelSerializer(_KindsSerializer):
    type = Word([ChannelType.WEBHOOK.value])
    url = ReceiverUrl()


class WebPushChannelSerializer(_KindsSerializer):
    type = Word([ChannelType.WEBPUSH.value])
    subscription = PushSubscriptionSerializer()


class FcmChannelSerializer(_KindsSerializer):
    type = Word([ChannelType.FCM.value])
    token = DeviceToken(help_text="Firebase's registration token.")


class ApnsChannelSerializer(_KindsSerializer):
    type = Word([ChannelType.APNS.value])
    token = AppleToken(help_text="Apple's device token, in hexadecimal.")
    sandbox = Flag(required=False, help_text="True for a development build.")


class ExpoChannelSerializer(_KindsSerializer):
    type = Word([ChannelType.EXPO.value])
    token = ExpoToken(help_text="Such as ExponentPushToken[…].")


NEW_CHANNEL = {
    "email": EmailChannelSerializer,
    "webpush": WebPushChannelSerializer,
    "webhook": WebhookChannelSerializer,
    "fcm": FcmChannelSerializer,
    "apns": ApnsChannelSerializer,
    "expo": ExpoChannelSerializer,
}


class ChannelChangeSerializer(_KindsSerializer):
    enabled = Flag(required=False)


class ChannelsView(PlayerView):
    @operation(
        "listChannels", summary="List your channels", tag="Notices", query=PageQuery, replies={200: Page[ChannelInfo]}
    )
    def get(self, request: Request) -> HttpResponse:
        rows, next_url = paginate(
            request, self.player.channels.all(), ordering=("created_at", "id"), query=self.query(PageQuery)
        )
        return reply(Page([ChannelInfo.of(row) for row in rows], next_url))

    @operation(
        "addChannel",
        summary="Add a channel, or renew the one with this address",
        tag="Notices",
        body=NEW_CHANNEL,
        replies={201: ChannelInfo},
        errors=["limit_reached", "mail_not_set_up"],
        examples={
            "Mail me my turns": {"type": "email", "kinds": ["your_turn", "time_low"]},
            "A webhook": {"type": "webhook", "url": "https://example.com/uno13"},
            "An iPhone": {"type": "apns", "token": "740f4707bebcf74f" * 4, "sandbox": True},
        },
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.read(NEW_CHANNEL)
        subscription = body.get("subscription", {})
        keys = subscription.get("keys", {})
        channel = channels.add(
            token=self.token,
            type=body["type"],
            kinds=body.get("kinds"),
            url=body.get("url") or subscription.get("endpoint", ""),
            public_key=keys.get("p256dh", ""),
            auth=keys.get("auth", ""),
            device_token=body.get("token", ""),
            sandbox=body.get("sandbox", False),
        )
        return reply(ChannelInfo.of(channel, with_secret=channel.type == ChannelType.WEBHOOK), status=201)


class ChannelView(PlayerView):
    @operation(
        "updateChannel",
        summary="Choose a channel's kinds, or turn it on or off",
        tag="Notices",
        body=ChannelChangeSerializer,
        replies={200: ChannelInfo},
        errors=["not_found"],
        examples={"Only invitations": {"kinds": ["invited"]}, "Turn it off": {"enabled": False}},
    )
    def patch(self, request: Request, channel_id: UUID) -> HttpResponse:
        changes = self.read(ChannelChangeSerializer)
        return reply(ChannelInfo.of(channels.change(player=self.player, channel_id=channel_id, **changes)))

    @operation("deleteChannel", summary="Delete a channel", tag="Notices", replies={204: None}, errors=["not_found"])
    def delete(self, request: Request, channel_id: UUID) -> HttpResponse:
        channels.remove(player=self.player, channel_id=channel_id)
        return reply(None, status=204)


class PushKeyView(PublicView):
    @operation("getPushKey", summary="Read the server's Web Push key", tag="Notices", replies={200: PushPublicKey})
    def get(self, request: Request) -> HttpResponse:
        return reply(PushPublicKey(webpush.public_key()))
