from django.apps import AppConfig
from django.core import checks


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from players.accounts.providers import check_keys
        from players.delivery.checks import check_notice_settings

        checks.register(check_notice_settings, "notices")
        checks.register(check_keys, "sign-in")
