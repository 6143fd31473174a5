"""How many sends each receiver has in hand, and which have asked for a pause. In the database, for all processes."""

from collections import defaultdict
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils import timezone

from players.delivery import MAIL_SERVER, OPERATOR_WEBHOOK
from players.models import SendSlot

SHARED_RECEIVERS = {MAIL_SERVER: 4, OPERATOR_WEBHOOK: 8}  # sends at once; a player's channel gets one
_PAUSE = -1  # the number of the row that holds a receiver's pause


class Slots:
    """As they stood when this was made, and as it has taken them since."""

    def __init__(self) -> None:
        self._held: defaultdict[str, set[int]] = defaultdict(set)
        now = timezone.now()
        for slot in SendSlot.objects.filter(number__gt=_PAUSE):
            if slot.until > now:
                self._held[slot.receiver].add(slot.number)
            else:  # its worker died
                slot.delete()

    def full(self) -> set[str]:
        return {receiver for receiver, held in self._held.items() if len(held) >= SHARED_RECEIVERS.get(receiver, 1)}

    def take(self, receiver: str, *, until: datetime) -> SendSlot | None:
        for number in set(range(SHARED_RECEIVERS.get(receiver, 1))) - self._held[receiver]:
            self._held[receiver].add(number)
            try:
                with transaction.atomic():
                    return SendSlot.objects.create(receiver=receiver, number=number, until=until)
            except IntegrityError:  # another process was first
                continue
        return None

    def give_back(self, slot: SendSlot) -> None:
        self._held[slot.receiver].discard(slot.number)
        slot.delete()


def pause(receiver: str, *, until: datetime) -> None:
    SendSlot.objects.filter(number=_PAUSE, until__lt=timezone.now()).delete()
    SendSlot.objects.update_or_create(receiver=receiver, number=_PAUSE, defaults={"until": until})


def paused_until(receiver: str) -> datetime | None:
    pauses = SendSlot.objects.filter(receiver=receiver, number=_PAUSE, until__gt=timezone.now())
    return pauses.values_list("until", flat=True).first()
