"""Deleting what is no longer needed."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.actions import messages
from games.change import invitations
from games.models import Allowance, InvitationRecord, Match, Outage, Seek
from games.notices import delivery
from players.accounts import admission, id_tokens
from players.models import Player
from players.social import forgetting

SANDBOX_LIFETIME = timedelta(days=1)
OUTAGES_KEPT_FOR = timedelta(days=365)


def clean_up() -> None:
    day_ago = timezone.now() - SANDBOX_LIFETIME
    for match_id in list(Match.objects.filter(sandbox=True, created_at__lt=day_ago).values_list("pk", flat=True)):
        with transaction.atomic():
            match = Match.objects.select_for_update().filter(pk=match_id).first()
            if match:
                members = match.table.members
                match.delete()
                # A sandbox guest who has become an account, or plays elsewhere, stays.
                Player.objects.filter(pk__in=members, is_sandbox=True, username=None, seats=None).delete()
    InvitationRecord.objects.filter(at__lt=timezone.now() - invitations.COUNTED_FOR).delete()
    Outage.objects.filter(ended__lt=timezone.now() - OUTAGES_KEPT_FOR).delete()
    Allowance.objects.filter(whole_at__lt=day_ago).delete()
    Seek.objects.filter(expires_at__lt=day_ago).delete()
    admission.prune()
    id_tokens.prune()
    delivery.prune()
    messages.prune()
    forgetting.prune()
