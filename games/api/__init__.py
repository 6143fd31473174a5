"""The REST endpoints: they read a request, call an action or a query, and reply."""
