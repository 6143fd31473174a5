from django.conf import settings
from django.db import models


class Vacation(models.Model):
    """Vacation time taken, kept to count the yearly allowance."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="vacations")
    start = models.DateTimeField()
    end = models.DateTimeField()

    class Meta:
        constraints = (
            models.CheckConstraint(condition=models.Q(end__gte=models.F("start")), name="vacation_ends_after_start"),
        )

    def __str__(self) -> str:
        return f"{self.start:%Y-%m-%d} to {self.end:%Y-%m-%d}"
