"""Fits the networks of the `hard` bot: `make bots`. docs/bots.md gives the method."""
