"""A match's messages, and the phrases."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from games.chat import reading, sending
from games.chat.phrases import PHRASES
from games.queries import access, messages
from games.queries.messages import ChatMessage
from players.api.auth import PlayerView
from players.api.fields import Paragraphs
from players.words import validate_words
from uno13_api.http.fields import LARGEST_EXACT, Integer, StrictSerializer, Word
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.views import reply
from uno13_api.openapi.operation import operation

SEATED_ONLY = ("not_found", "not_seated")


class Phrase(Struct):
    phrase: str
    text: str


class NewMessageSerializer(StrictSerializer):
    """Either a `text` or a `phrase`."""

    text = Paragraphs(max_length=sending.MAX_TEXT, required=False, allow_null=True, validators=[validate_words])
    phrase = Word(PHRASES, required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in attrs.items() if value}
        if len(given) != 1:
            raise ValidationError(_("Send either a text or a phrase."))
        return given


class MessagesQuery(PageQuery):
    after = Integer(0, LARGEST_EXACT, default=0, help_text="Only messages with a higher `id`.")


class ReadMarkSerializer(StrictSerializer):
    id = Integer(0, LARGEST_EXACT, help_text="The last message that you have read.")


class MessagesView(PlayerView):
    results_per_use = 50

    @operation(
        "listMessages",
        summary="Read a match's chat",
        tag="Chat",
        query=MessagesQuery,
        replies={200: Page[ChatMessage]},
        errors=SEATED_ONLY,
    )
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        """Oldest first. Ids have gaps where a message is deleted or hidden from you."""
        query = self.query(MessagesQuery)
        match = access.visible_match(match_id, self.player.id)
        access.require_seat(match, self.player.id)
        later = messages.readable(match, self.player.id).filter(number__gt=query["after"])
        rows, next_url = paginate(request, later, ordering=("number",), query=query)
        return reply(Page([ChatMessage.of(row, match) for row in rows], next_url))

    @operation(
        "sendMessage",
        summary="Say something",
        tag="Chat",
        body=NewMessageSerializer,
        replies={201: ChatMessage},
        errors=[*SEATED_ONLY, "chat_not_allowed", "muted"],
        idempotent=True,
        examples={"A phrase": {"phrase": "good_luck"}, "Text": {"text": "Who kept that Draw Four?"}},
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        body = self.read(NewMessageSerializer)
        return reply(sending.send(match_id=match_id, player=self.player, key=self.idempotency_key(), **body), 201)


class ReadMarkView(PlayerView):
    @operation(
        "markMessagesRead",
        summary="Mark messages as read",
        tag="Chat",
        body=ReadMarkSerializer,
        replies={204: None},
        errors=SEATED_ONLY,
        examples={"Up to the third": {"id": 3}},
    )
    def put(self, request: Request, match_id: UUID) -> HttpResponse:
        """`you.unread` counts the others' messages after it. The mark never moves back."""
        reading.mark_read(match_id=match_id, player=self.player, up_to=self.read(ReadMarkSerializer)["id"])
        return reply(None, 204)


class PhrasesView(PlayerView):
    @operation("listPhrases", summary="List the phrases, in your language", tag="Chat", replies={200: Page[Phrase]})
    def get(self, request: Request) -> HttpResponse:
        return reply(Page([Phrase(phrase, str(text)) for phrase, text in PHRASES.items()], None))
