"""JSON schemas of the Structs that replies are made of.

msgspec describes what it would accept. A reply's schema should say what is sent, which is more exact.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, get_origin

import msgspec
from msgspec import inspect

REFERENCE = "#/components/schemas/{name}"


def reply_schemas(shapes: Sequence[Any]) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """Each shape's schema, and the named components that they refer to."""
    structs = list(_structs_in(inspect.multi_type_info(shapes), set()))
    # Asking for the Structs as well tells which name msgspec has given to each.
    schemas, components = msgspec.json.schema_components([*shapes, *(s.cls for s in structs)], ref_template=REFERENCE)
    for struct, reference in zip(structs, schemas[len(shapes) :], strict=True):
        _describe_as_sent(struct, components[reference["$ref"].rpartition("/")[2]])
    text = json.dumps([schemas[: len(shapes)], components])
    named_schemas, named_components = json.loads(re.sub(r"\bPage_(\w+)_\b", r"\1Page", text))
    return named_schemas, named_components


def _describe_as_sent(struct: inspect.StructType, schema: dict[str, Any]) -> None:
    schema.pop("title", None)
    if struct.array_like:
        return
    omits = (get_origin(struct.cls) or struct.cls).__struct_config__.omit_defaults
    schema["required"] = [struct.tag_field] if struct.tag_field else []
    for field in struct.fields:
        # Generators take a field with a default to be always present.
        schema["properties"][field.encode_name].pop("default", None)
        _mark_times(field.type, schema["properties"][field.encode_name])
        unset = field.default is msgspec.NODEFAULT and field.default_factory is msgspec.NODEFAULT
        if field.required or not (omits or unset):
            schema["required"].append(field.encode_name)


def _mark_times(kind: inspect.Type, schema: dict[str, Any]) -> None:
    """msgspec gives a datetime no format, since it would accept one without a zone. Ours always have one."""
    match kind:
        case inspect.DateTimeType():
            schema["format"] = "date-time"
        case inspect.UnionType(types=(inspect.DateTimeType(), inspect.NoneType())):
            schema["anyOf"][0]["format"] = "date-time"
        case inspect.CollectionType() if "items" in schema:
            _mark_times(kind.item_type, schema["items"])
        case inspect.TupleType():
            del schema["items"]  # `false`, which generators stop at; `maxItems` says the same
            for item_kind, item in zip(kind.item_types, schema["prefixItems"], strict=True):
                _mark_times(item_kind, item)


def _structs_in(node: object, seen: set[object]) -> Iterator[inspect.StructType]:
    if isinstance(node, inspect.StructType):
        if node.cls in seen:
            return
        seen.add(node.cls)
        yield node
    if isinstance(node, inspect.Type | inspect.Field):
        node = msgspec.structs.astuple(node)
    if isinstance(node, tuple):
        for child in node:
            yield from _structs_in(child, seen)
