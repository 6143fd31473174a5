"""The periodic work: Celery beat sends it with Redis, and threads of the web process run it on SQLite.

A job takes no arguments and finds its work in the database, so a lost or repeated run does no harm.
"""

from dataclasses import dataclass

from django.db import close_old_connections
from django.utils.module_loading import import_string


@dataclass(frozen=True)
class Job:
    task: str  # its name in Celery. It never changes: during an upgrade, old and new processes share the queues
    function: str  # a dotted path, since Celery reads this list before Django's models can be imported
    every: float  # seconds
    queue: str = "turns"

    def run(self) -> None:
        try:
            import_string(self.function)()
        finally:
            close_old_connections()  # only those that broke


JOBS = (
    Job("games.tasks.sweep", "games.actions.sweep.sweep", every=0.5),
    Job("games.tasks.deliver_notices", "games.notices.delivery.deliver_due", every=1, queue="notices"),
    Job("games.tasks.pair_seeks", "games.matchmaking.pairing.pair", every=1),
    Job("players.tasks.read_receipts", "players.delivery.receipts.read_due", every=300, queue="notices"),
    Job("games.tasks.tournaments", "games.tournaments.rounds.tend_due", every=1),
    Job("games.tasks.housekeeping", "games.actions.housekeeping.clean_up", every=3600),
)
