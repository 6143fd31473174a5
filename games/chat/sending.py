"""Saying something."""

from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.change import announcements, store
from games.models import ChatReader, Match, Message
from games.notices import outbox
from games.queries import access, messages
from games.queries.messages import ChatMessage
from games.queries.rows import read_people
from players.delivery.routing import Routes
from players.models import Player
from players.social import blocks
from uno13_api.http.problems import Problem
from uno13_api.http.rates import spend

MAX_TEXT = 500


class _Audience:
    """All that has to be looked up for a message, so that it can be done before the match is locked."""

    def __init__(self, match: Match, sender_id: UUID) -> None:
        self.seated = _seated(match)
        apart = {each for pair in blocks.of_any(sender_id, self.seated) for each in pair}
        self.hearers = read_people(self.seated - apart - {sender_id})
        self.routes = Routes(self.hearers.values())
        readers = [ChatReader(match=match, player_id=each) for each in sorted({sender_id, *self.hearers})]
        ChatReader.objects.bulk_create(readers, ignore_conflicts=True)


def send(*, match_id: UUID, player: Player, text: str = "", phrase: str = "", key: str | None = None) -> ChatMessage:
    match = access.visible_match(match_id, player.id)
    access.require_seat(match, player.id)
    message = Message(match=match, player=player, text=text, phrase=phrase, idempotency_key=key)
    if first := _sent_before(message):
        return ChatMessage.of(first, match)
    _require_allowed(match, message)
    spend("messages", player.id)
    audience = _Audience(match, player.id)
    try:
        match = _store(message, audience)
    except IntegrityError:  # a simultaneous repeat came first
        if (first := _sent_before(message)) is None:
            raise
        message = first
    return ChatMessage.of(message, match)


@transaction.atomic
def _store(message: Message, audience: _Audience) -> Match:
    match = store.lock_match(message.match_id)
    if match is None:
        raise Problem("not_found")
    if _seated(match) != audience.seated:
        access.require_seat(match, message.player_id)
        audience = _Audience(match, message.player_id)
    message.at = timezone.now()
    # The match's age, not a count: a gap in a count would tell a blocked player of a hidden message.
    message.number = max(match.last_message + 1, (message.at - match.created_at) // timedelta(milliseconds=1))
    message.save(force_insert=True)
    unread = match.unread | {each: match.unread.get(each, 0) + 1 for each in audience.hearers}
    Match.objects.filter(pk=match.pk).update(last_message=message.number, unread=unread)
    # One notice until they have read, however much is said.
    told = [player for player in audience.hearers.values() if unread[player.id] == 1]
    outbox.tell("message", told, match=match, routes=audience.routes)
    said = announcements.Said(match.id, message.number, [message.player_id, *audience.hearers])
    transaction.on_commit(lambda: announcements.announce(said), robust=True)
    return match


def _sent_before(message: Message) -> Message | None:
    key = message.idempotency_key
    first = message.match.messages.filter(player=message.player, idempotency_key=key).first() if key else None
    if first and (first.text, first.phrase) != (message.text, message.phrase):
        raise Problem("idempotency_mismatch")
    return first


def _require_allowed(match: Match, message: Message) -> None:
    if match.chat == "off":
        raise Problem("chat_not_allowed")
    if messages.has_closed(match):
        raise Problem("chat_not_allowed", _("The chat closes 7 days after the match has ended."))
    if message.text and match.chat == "phrases":
        raise Problem("chat_not_allowed", _("This match's chat takes only phrases."))
    if message.player.is_muted:
        raise Problem("muted")


def _seated(match: Match) -> set[UUID]:
    return {occupant.player_id for occupant in match.table.occupants if occupant.player_id}
