"""What a notice says. It names a match and never describes one, so no card can leak through it."""

from collections.abc import Sequence
from uuid import UUID

import msgspec
from django.conf import settings
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from games.models import Notice
from players.accounts.replies import PlayerRef
from players.delivery.message import Message
from players.models import Player


class NoticePayload(msgspec.Struct):
    """The body of a webhook call or a Web Push message."""

    id: UUID
    kind: str
    player_id: UUID
    match_id: UUID | None
    version: int | None
    url: str
    inviter: PlayerRef | msgspec.UnsetType = msgspec.UNSET
    tournament_id: UUID | msgspec.UnsetType = msgspec.UNSET
    sender: PlayerRef | msgspec.UnsetType = msgspec.UNSET


_WORDS = {
    "invited": (
        gettext_lazy("You are invited to a match"),
        gettext_lazy("{name} is holding a seat for you. Join or decline here:"),
    ),
    "declined": (gettext_lazy("Your invitation was declined"), gettext_lazy("See how the match stands:")),
    "matched": (gettext_lazy("A match has been found for you"), gettext_lazy("The cards are dealt. Take your seat:")),
    "your_turn": (gettext_lazy("It is your turn"), gettext_lazy("The table is waiting for your move:")),
    "new_deal": (
        gettext_lazy("A new partija has been dealt"),
        gettext_lazy("Your plan ended with the last one. Look at your hand, and leave a new plan:"),
    ),
    "time_low": (
        gettext_lazy("Your time is running low"),
        gettext_lazy("Move soon, or your turn will pass without you:"),
    ),
    "timed_out": (
        gettext_lazy("Your time ran out"),
        gettext_lazy("Your turn passed without you. See what happened:"),
    ),
    "replaced": (
        gettext_lazy("You have been marked absent"),
        gettext_lazy("The match went on without you. If your seat is still in play, a move takes it back:"),
    ),
    "friend_request": (
        gettext_lazy("You have a friend request"),
        gettext_lazy("{name} would like to be your friend. Accept or decline here:"),
    ),
    "message": (gettext_lazy("You have a new message"), gettext_lazy("Read it at the table:")),
    "round_started": (gettext_lazy("A round of your tournament has begun"), gettext_lazy("Find your table here:")),
    "tournament_over": (gettext_lazy("Your tournament is over"), gettext_lazy("See how it ended:")),
    "match_over": (gettext_lazy("Your match is over"), gettext_lazy("See how it ended:")),
}


def message(notice: Notice, *, others: Sequence[Notice] = ()) -> Message:
    """`others` are about further matches that wait for the same player."""
    payload = NoticePayload(
        notice.id, notice.kind, notice.player_id, notice.match_id, notice.version or None, _url(notice)
    )
    payload.tournament_id = notice.tournament_id or msgspec.UNSET
    title, lead = _WORDS[notice.kind]
    if notice.kind == "invited" and notice.match and (host := notice.match.host):
        payload.inviter = PlayerRef.of(host)
        lead = format_lazy(lead, name=_name_of(host))
    if notice.sender:
        payload.sender = PlayerRef.of(notice.sender)
        lead = format_lazy(lead, name=_name_of(notice.sender))
    paragraphs = [format_lazy("{}\n{}", lead, payload.url)]
    if others:
        title = gettext_lazy("Several matches are waiting for you")
        paragraphs = [format_lazy("{}:\n{}", _WORDS[each.kind][0], _url(each)) for each in (notice, *others)]
    return Message(
        notice.id,
        msgspec.json.encode(payload),
        (notice.match_id or notice.tournament_id or notice.id).hex,
        title,
        paragraphs,
    )


def _name_of(player: Player) -> str:
    # Anybody can take a display name, but a username is one person's.
    return f"{player.display_name} (@{player.username})" if player.username else player.display_name


def _url(notice: Notice) -> str:
    if notice.tournament_id:
        return f"{settings.UNO13_PUBLIC_URL}/t/{notice.tournament_id}"
    if notice.kind == "friend_request":
        return f"{settings.UNO13_PUBLIC_URL}/friends"
    return f"{settings.UNO13_PUBLIC_URL}/m/{notice.match_id}"
