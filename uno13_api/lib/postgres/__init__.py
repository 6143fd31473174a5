"""Django's PostgreSQL backend, with a limit on every wait, whether or not a pooler stands in between."""
