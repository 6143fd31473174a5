"""Paging by key, so that the last page costs what the first does."""

from collections.abc import Iterator, Sequence

from django.db.models import Q


def after(ordering: Sequence[str], position: Sequence[object]) -> Q:
    """The rows that come after a position in this ordering. The position may give only the first keys, or none."""
    if not position:
        return Q()
    name, beyond = ordering[0].lstrip("-"), "lt" if ordering[0].startswith("-") else "gt"
    past = Q((f"{name}__{beyond}", position[0]))
    if len(position) == 1:
        return past
    # The outer bound is one that an index can seek to.
    return Q((f"{name}__{beyond}e", position[0])) & (past | after(ordering[1:], position[1:]))


def stretches_after(ordering: Sequence[str], position: Sequence[object]) -> Iterator[Q]:
    """The same rows, in order, as one condition for each key. An index can seek to each, however many rows tie."""
    for depth in reversed(range(len(position))):
        tied = [(name.lstrip("-"), value) for name, value in zip(ordering[:depth], position, strict=False)]
        yield Q(*tied) & after(ordering[depth:], position[depth : depth + 1])
