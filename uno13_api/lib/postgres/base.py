from typing import Any

from django.db.backends.postgresql import base
from psycopg import IsolationLevel

from uno13_api.lib.postgres.connection import Connection


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        self.isolation_level = IsolationLevel.READ_COMMITTED
        connection = Connection.connect(**conn_params, autocommit=True)
        try:
            connection.configure()
        except BaseException:
            connection.close()
            raise
        return connection

    def _set_autocommit(self, autocommit: bool) -> None:
        """Each `atomic` ends by turning on what it has never turned off, and psycopg is slow to do nothing."""
        if autocommit != self.connection.autocommit:
            with self.wrap_database_errors:
                self.connection.autocommit = autocommit

    def _start_transaction_under_autocommit(self) -> None:
        """How `atomic` begins where a backend has this method. psycopg would begin only with one of its cursors."""
        with self.wrap_database_errors:
            self.connection.begin()
