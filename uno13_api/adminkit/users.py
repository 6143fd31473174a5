"""The user model, for annotations: this package lies beneath the app that defines it."""

from typing import Any, Protocol


class User(Protocol):
    pk: Any

    @property
    def is_superuser(self) -> bool: ...

    def has_perm(self, perm: str) -> bool: ...
