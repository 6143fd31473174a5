import uuid

import ua_parser
from django.db import models
from django.utils import timezone

from players.models.player import Player

MAX_DEVICE = 200


class Token(models.Model):
    """One signed-in device. Only the token's hash is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    device = models.CharField(max_length=MAX_DEVICE, blank=True, help_text="The User-Agent that signed in.")
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(default=timezone.now, help_text="Right to within a day.")
    proved_at = models.DateTimeField(null=True, help_text="When its holder last proved again who they are.")

    def __str__(self) -> str:
        return f"token {self.id}"

    @property
    def device_name(self) -> str:
        """The browser and its system. Any other program is called what it calls itself."""
        browser, system = ua_parser.parse_user_agent(self.device), ua_parser.parse_os(self.device)
        return f"{browser.family}, {system.family}" if browser and system else self.device
