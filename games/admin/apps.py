from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as stock


class PagesConfig(AppConfig):
    """Listed before the site, so that its templates replace Django's."""

    name = "games.admin"
    label = "games_admin"

    def ready(self) -> None:
        for module in ("matches", "gatherings", "history", "notices", "outages", "reports", "seeks", "staff_log"):
            import_module(f"{self.name}.{module}")


class SiteConfig(stock.AdminConfig):
    default_site = "games.admin.site.OperatorSite"
