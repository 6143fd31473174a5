"""Telling a repeated request from another one that reuses its key."""

import hashlib
from typing import NamedTuple

import msgspec

from uno13_api.http.problems import Problem


class Attempt(NamedTuple):
    key: str
    body_hash: str

    def require_same(self, body_hash: str) -> None:
        if body_hash != self.body_hash:
            raise Problem("idempotency_mismatch")


def attempt(key: str | None, body: object) -> Attempt | None:
    """The body is hashed as it was understood, so a retry may differ in spacing, key order or letter case."""
    if key is None:
        return None
    return Attempt(key, hashlib.sha256(msgspec.json.encode(body, order="sorted")).hexdigest()[:32])
