"""A connection that gives up on a silent server, and tells the server when to give up on us."""

from typing import Any

import psycopg
from psycopg import pq, sql
from psycopg.generators import execute
from psycopg.pq.abc import PGresult

# Lowering synchronous_commit for a whole server must not make us acknowledge a move that a crash would lose.
_LOOK = """
SELECT pg_backend_pid(), current_setting('synchronous_commit') = 'off',
    array(SELECT name FROM pg_settings WHERE source = 'client'),
    (SELECT setting::int FROM pg_settings WHERE name = 'statement_timeout')
"""
GRACE_SECONDS = 2  # for the server's own refusal to arrive

_limits = {"lock_timeout": 5_000}  # in milliseconds


def limit_time() -> None:
    """For processes that serve, before they connect. A command, such as a migration, takes as long as it needs."""
    _limits.update(statement_timeout=10_000, idle_in_transaction_session_timeout=10_000)


class Connection(psycopg.Connection[Any]):
    pooled = False  # the next transaction may reach another session, which knows nothing that this one was told
    patience: float | None = None
    _begin = b"BEGIN"

    def configure(self) -> None:
        """Not through start-up options: a pooler refuses those. What the URL's own `options` set stays."""
        self._expect_answers_within(_limits.get("statement_timeout"))
        pid, hasty, chosen, statement_timeout = self.execute(_LOOK).fetchall()[0]
        if "statement_timeout" in chosen:
            self._expect_answers_within(statement_timeout)
        self.pooled = pid != self.info.backend_pid  # a pooler greets its clients with a made-up one
        wanted: dict[str, int | str] = {**_limits, **({"synchronous_commit": "on"} if hasty else {})}
        commands = "".join(
            f"SET {'LOCAL ' if self.pooled else ''}{name} = {sql.quote(value)};"
            for name, value in wanted.items()
            if name not in chosen
        ).encode()
        if self.pooled:
            self._begin = b"BEGIN;" + commands
        else:
            self.execute(commands)

    def begin(self) -> None:
        self.pgconn.send_query(self._begin)
        self.result()

    def result(self) -> PGresult:
        """Of what was last sent through `pgconn`."""
        result: PGresult = self.wait(execute(self.pgconn))[-1]
        if result.status == pq.ExecStatus.FATAL_ERROR:
            raise psycopg.errors.error_from_result(result)
        return result

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            outcome = super().wait(gen, interval, self.patience if timeout is None else timeout)
        except psycopg.Error as error:
            if not self.closed and self.pgconn.transaction_status != pq.TransactionStatus.ACTIVE:
                raise
            self.close()  # an answer that comes after all must not be taken for the next one's
            raise psycopg.OperationalError("PostgreSQL did not answer, or ended the session.") from error
        if self.closed:  # whatever class its last words have, to the caller this is an outage
            raise psycopg.OperationalError("PostgreSQL ended the session.")
        return outcome

    def _expect_answers_within(self, milliseconds: int | None) -> None:
        self.patience = milliseconds / 1000 + GRACE_SECONDS if milliseconds else None
