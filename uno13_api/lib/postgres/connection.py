"""A connection that gives up on a silent server, tells the server when to give up on us, and saves round trips."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import psycopg
from psycopg import pq, sql
from psycopg.abc import PQGen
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


class Command(NamedTuple):
    sql: bytes
    values: Sequence[Any] | None = None
    prepared_as: bytes | None = None


class Connection(psycopg.Connection[Any]):
    pooled = False  # the next transaction may reach another session, which knows nothing that this one was told
    patience: float | None = None
    _begin: Sequence[Command] = (Command(b"BEGIN"),)
    _unsent: Sequence[Command] = ()

    def configure(self) -> None:
        """Not through start-up options: a pooler refuses those. What the URL's own `options` set stays."""
        self._expect_answers_within(_limits.get("statement_timeout"))
        pid, hasty, chosen, statement_timeout = self.execute(_LOOK).fetchall()[0]
        if "statement_timeout" in chosen:
            self._expect_answers_within(statement_timeout)
        self.pooled = pid != self.info.backend_pid  # a pooler greets its clients with a made-up one
        wanted: dict[str, int | str] = {**_limits, **({"synchronous_commit": "on"} if hasty else {})}
        commands = [
            Command(f"SET {'LOCAL ' if self.pooled else ''}{name} = {sql.quote(value)}".encode())
            for name, value in wanted.items()
            if name not in chosen
        ]
        if self.pooled:
            self._begin = [*self._begin, *commands]
        elif commands:
            self.run(*commands)

    def begin(self) -> None:
        self.send_with_next(*self._begin)

    def commit(self) -> None:
        if self._unsent:
            self.run(Command(b"COMMIT"))
        else:
            super().commit()

    def rollback(self) -> None:
        self._unsent = ()
        super().rollback()

    def send_with_next(self, *commands: Command) -> None:
        """They run before whatever comes next, which also raises their errors."""
        self._unsent = [*self._unsent, *commands]

    def prepare(self, name: bytes, statement: bytes) -> None:
        if self._unsent:
            self.run()
        self.pgconn.send_prepare(name, statement)
        self._raise_if_failed(Command(statement), self.wait(execute(self.pgconn))[-1])

    def run(self, *commands: Command) -> Sequence[PGresult]:
        """In one round trip. Each sees what was committed until it began; after a failure the rest are skipped."""
        ahead, self._unsent = self._unsent, ()
        everything = (*ahead, *commands)
        try:
            results: list[PGresult] = self.wait(self._round_trip(everything))
        except BaseException:
            self.close()  # it is left in the middle of a pipeline
            raise
        for command, result in zip(everything, results, strict=True):
            self._raise_if_failed(command, result)
        return results[len(ahead) :]

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if self._unsent:
            self.run()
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

    def _round_trip(self, commands: Sequence[Command]) -> PQGen[list[PGresult]]:
        pgconn = self.pgconn
        results: list[PGresult] = []
        pgconn.enter_pipeline_mode()
        for statement, values, name in commands:
            if name:
                pgconn.send_query_prepared(name, values)
            else:
                pgconn.send_query_params(statement, values)
        pgconn.pipeline_sync()
        for _ in range(len(commands) + 1):
            results += yield from execute(pgconn)
        if not results or results.pop().status != pq.ExecStatus.PIPELINE_SYNC:
            raise psycopg.OperationalError("PostgreSQL ended the session.")
        pgconn.exit_pipeline_mode()
        return results

    def _raise_if_failed(self, command: Command, result: PGresult) -> None:
        if result.status != pq.ExecStatus.FATAL_ERROR:
            return
        error = psycopg.errors.error_from_result(result)
        if command.prepared_as and isinstance(error, psycopg.ProgrammingError | psycopg.NotSupportedError):
            self.close()  # its parameters' types no longer fit the tables; a new connection prepares anew
            raise psycopg.OperationalError("The schema has changed under a prepared statement.") from error
        raise error

    def _expect_answers_within(self, milliseconds: int | None) -> None:
        self.patience = milliseconds / 1000 + GRACE_SECONDS if milliseconds else None
