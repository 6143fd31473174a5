"""The declarations in `Rules`, as plain data for whatever builds a form or a serializer from them."""

from typing import get_args, get_type_hints

import msgspec
from msgspec import inspect

from games.engine.rules import Rules


class Option(msgspec.Struct, frozen=True, omit_defaults=True):
    """One of `values`, a whole number within `bounds`, or with neither a yes or no."""

    description: str
    values: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    nullable: bool = False


def _option(declared: object) -> Option:
    described = inspect.type_info(declared)
    assert isinstance(described, inspect.Metadata)
    assert described.extra_json_schema
    description, kind = described.extra_json_schema["description"], described.type
    nullable = isinstance(kind, inspect.UnionType)
    match kind.types[0] if isinstance(kind, inspect.UnionType) else kind:
        case inspect.LiteralType():
            return Option(description, values=get_args(get_args(declared)[0]))  # msgspec would sort them
        case inspect.IntType(ge=int(least), le=int(most)):
            return Option(description, bounds=(least, most), nullable=nullable)
        case inspect.BoolType():
            return Option(description)
    raise TypeError(f"An option is a Literal, a bounded int or a bool, not {declared}.")


OPTIONS: dict[str, Option] = {
    name: _option(declared) for name, declared in get_type_hints(Rules, include_extras=True).items()
}
