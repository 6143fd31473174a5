from django.db import models
from django.utils import timezone

from players.models.outgoing import Outgoing
from players.models.player import Player

MAX_PROVIDER = 30
MAX_SUBJECT = 255


class Identity(models.Model):
    """A player's account with an OpenID Connect provider, by which they sign in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="identities", db_index=False)
    provider = models.CharField(max_length=MAX_PROVIDER)
    issuer = models.CharField(max_length=255, help_text="A subject means nothing at another.")
    subject = models.CharField(max_length=MAX_SUBJECT)
    linked_by = models.UUIDField(null=True, help_text="The token that linked it to an account with a password.")
    client_id = models.CharField(max_length=255, blank=True)
    refresh_token = models.TextField(blank=True, help_text="Apple's, kept only to be revoked.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["issuer", "subject"], name="identity_of_one_player"),
            models.UniqueConstraint(fields=["player", "provider"], name="identity_one_at_each_provider"),
        )

    def __str__(self) -> str:
        return f"identity at {self.provider}"


class SpentIdToken(models.Model):
    """Kept until the token expires, so that it works once."""

    digest = models.CharField(max_length=64, primary_key=True)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


class Revocation(Outgoing):
    """Tells a provider that an identity is unlinked. It names no player."""

    provider = models.CharField(max_length=MAX_PROVIDER)
    client_id = models.CharField(max_length=255)
    refresh_token = models.TextField()

    class Meta(Outgoing.Meta):
        default_permissions = ()

    def __str__(self) -> str:
        return f"revocation at {self.provider}"
