"""Telling players what happened in their matches: `outbox` writes notices, and `delivery` sends them."""
