"""When the service was down. All these times are the database's, so that hosts' clocks need not agree."""

from django.db import models


class Pulse(models.Model):
    """When a part of the service last ran and reached the database."""

    class Part(models.TextChoices):
        WEB = "web"
        SWEEP = "sweep"

    part = models.CharField(max_length=5, choices=Part, primary_key=True)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Pulse of the {self.part}"


class Outage(models.Model):
    """A gap in one part's pulse."""

    part = models.CharField(max_length=5, choices=Pulse.Part)
    began = models.DateTimeField()
    ended = models.DateTimeField()
    woken_to = models.UUIDField(null=True, help_text="The last match, in order of id, that was handed to the sweep.")
    settled = models.BooleanField(default=False, help_text="Every running clock has been handed to the sweep.")

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"Outage of the {self.part}"
