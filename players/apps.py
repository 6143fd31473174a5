from django.apps import AppConfig
from django.core import checks


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from players.checks import check_notice_settings  # it needs the models loaded

        checks.register(check_notice_settings, "notices")
