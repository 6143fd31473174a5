from argparse import ArgumentParser
from typing import Any

from django.contrib.sessions.models import Session
from django.core.management.base import BaseCommand
from django.db import transaction

from players.models import Token


class Command(BaseCommand):
    help = "Signs every account out on every device, and out of the admin. Use it after a restore or a leak."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--guests", action="store_true", help="guests too, who can never sign in again")

    def handle(self, *args: Any, **options: Any) -> None:
        tokens = Token.objects.all() if options["guests"] else Token.objects.filter(player__username__isnull=False)
        with transaction.atomic():
            ended = tokens.delete()[1].get(Token._meta.label, 0)
            Session.objects.all().delete()
        self.stdout.write(f"Tokens ended: {ended}.")
        if kept := Token.objects.filter(player__username__isnull=True).count():
            self.stdout.write(f"Guests' tokens kept: {kept}. A guest has no other way in; --guests ends those too.")
