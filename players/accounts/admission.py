"""Who may become a player here: guests or not, and accounts freely or by a link from a member or from staff."""

import uuid
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from msgspec import Struct

from players.models import Player, SignUpLink
from players.models.locks import lock
from uno13_api.http.problems import Problem

MAX_OPEN_LINKS = 20


class SignUpPolicy(Struct):
    """Whether `POST /guests` works, and whether a new account needs an `invitation`."""

    guests: bool
    invitation_required: bool


class SignUpLinkInfo(Struct):
    """`url` is for people. An app sends `code` as `invitation`."""

    id: uuid.UUID
    code: str
    url: str
    uses: int
    used: int
    expires_at: datetime

    @classmethod
    def of(cls, link: SignUpLink) -> "SignUpLinkInfo":
        code = _code(link.id)
        url = f"{settings.UNO13_PUBLIC_URL}/sign-up#invitation={code}"
        return cls(link.id, code, url, link.uses, link.used, link.expires_at)


def policy() -> SignUpPolicy:
    return SignUpPolicy(settings.UNO13_GUESTS, settings.UNO13_SIGN_UP == "invitation")


def let_in(player: Player, invitation: str | None) -> None:
    """Every way of becoming an account calls this, in its transaction: a sign-up that fails uses nothing up."""
    if not policy().invitation_required:
        return
    if not invitation:
        raise Problem("invitation_required")
    link_id = _id_in(invitation)
    working = open_links().filter(inviter__in=Player.objects.filter(suspended=False))
    if link_id is None or not working.filter(id=link_id).update(used=F("used") + 1):
        raise Problem(
            "invitation_required", _("This invitation is incomplete, used or out of date. Ask for a new one.")
        )
    player.joined_by.add(SignUpLink.objects.get(id=link_id))


def open_links() -> QuerySet[SignUpLink]:
    return SignUpLink.objects.filter(expires_at__gt=timezone.now(), used__lt=F("uses"))


@transaction.atomic
def make_link(*, player: Player, uses: int, key: str | None) -> SignUpLink:
    locked = lock(player)
    if locked.is_guest:
        raise Problem("invitation_required", _("Only a member with an account can invite."))
    link_id = uuid.uuid5(player.id, key) if key else uuid.uuid4()
    if earlier := SignUpLink.objects.filter(id=link_id).first():
        if earlier.uses != uses:
            raise Problem("idempotency_mismatch")
        return earlier
    if open_links().filter(inviter=locked).count() >= MAX_OPEN_LINKS:
        raise Problem("limit_reached", _("You can have at most %(limit)d open links.") % {"limit": MAX_OPEN_LINKS})
    return SignUpLink.objects.create(id=link_id, inviter=locked, uses=uses)


def withdraw_link(*, player: Player, link_id: uuid.UUID) -> None:
    if not open_links().filter(inviter=player, id=link_id).update(expires_at=timezone.now()):
        raise Problem("not_found")


def prune() -> None:
    """A link that was used stays, for staff to see who invited whom."""
    SignUpLink.objects.filter(expires_at__lt=timezone.now(), used=0).delete()


def _code(link_id: uuid.UUID) -> str:
    return link_id.hex + salted_hmac("sign-up link", link_id.hex, algorithm="sha256").hexdigest()[:20]


def _id_in(invitation: str) -> uuid.UUID | None:
    """People paste the whole link as readily as its code."""
    code = invitation.rpartition("=")[2].strip(" .<>").lower()
    try:
        link_id = uuid.UUID(code[:32])
    except ValueError:
        return None
    return link_id if constant_time_compare(code, _code(link_id)) else None
