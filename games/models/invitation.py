from django.conf import settings
from django.db import models


class InvitationRecord(models.Model):
    """What the limits on invitations count. It is kept for a day; an open invitation itself is a `Seat`."""

    class Kind(models.TextChoices):
        TOLD = "told"  # a stranger's invitation caused a notice
        UNTAKEN = "untaken"  # it was declined or withdrawn

    inviter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    invitee = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Invitation {self.kind}"
