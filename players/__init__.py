"""Accounts, tokens, profiles, availability and notification channels."""
