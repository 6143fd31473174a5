"""JSON schemas of the Structs that replies are made of."""

from collections.abc import Sequence
from typing import Any

import msgspec

REFERENCE = "#/components/schemas/{name}"


def reply_schemas(shapes: Sequence[Any]) -> tuple[Sequence[dict[str, Any]], dict[str, Any]]:
    """Each shape's schema, and the named components that they refer to."""
    return msgspec.json.schema_components(shapes, ref_template=REFERENCE)
