"""Replaces Django's command, which matches a username by its exact spelling and knows nothing of tokens."""

import getpass
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from players.accounts import credentials
from players.accounts.lifecycle import find_player
from uno13_api.http.problems import Problem

TRIES = 3


class Command(BaseCommand):
    help = "Sets an account's password, and signs all its devices out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="By default, the name of the system's current user.")

    def handle(self, *args: Any, username: str | None, **options: Any) -> str:
        username = username or getpass.getuser()
        player = find_player(username)
        if player is None or player.is_guest:
            raise CommandError(f"No account is called {username!r}.")
        for _ in range(TRIES):
            password = getpass.getpass(f"New password for {player}: ")
            if password != getpass.getpass("Again: "):
                self.stderr.write("The two differ.")
                continue
            try:
                credentials.replace_password(player=player, password=password)
            except Problem as problem:
                self.stderr.write(str(problem.detail))
            else:
                return f"Changed the password of {player}, and signed all their devices out."
        raise CommandError(f"The password of {player} is unchanged.")
