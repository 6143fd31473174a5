"""The REST endpoints of accounts and channels."""
