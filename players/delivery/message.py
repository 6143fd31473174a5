"""A notice as every transport gets it. Nothing here says what it is about: that is its author's business."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Message:
    """Its words are lazy, and are read in the language of the channel."""

    id: UUID  # the same on every try
    data: bytes  # JSON, for programs
    topic: str  # a device that comes back online gets only the latest message on each; 32 URL-safe characters at most
    title: StrOrPromise
    paragraphs: Sequence[StrOrPromise]
    body: StrOrPromise = ""  # a line under the title, on a phone
    badge: int = 0  # the number on a phone app's icon
