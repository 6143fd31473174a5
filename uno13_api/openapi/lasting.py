"""The schema for generated clients, which check replies as they read them and stay installed for years.

The exact schema lists today's values. This one is made from it, and admits those that later releases add.
"""

import copy
import re
from collections.abc import Iterator
from typing import Any

from uno13_api.openapi.reply_schemas import REFERENCE

Json = dict[str, Any]

UNKNOWN: Json = {
    "type": "object",
    "description": "A member of a union that a later release has added. Pass over it.",
    "properties": {"type": {"type": "string"}},
    "required": ["type"],
}


def lasting(exact: Json) -> Json:
    schema = copy.deepcopy(exact)
    types = schema["components"]["schemas"]
    responses = [each["responses"] for methods in schema["paths"].values() for each in methods.values()]
    responses.append(schema["components"]["responses"])
    for node in _nodes(responses):
        if "allOf" in node:  # a Problem with its codes narrowed, of which a generator would make a class each time
            node.update(node.pop("allOf")[0])
    names = _reached_from(responses, types)
    nodes = list(_nodes([responses, *(types[name] for name in names)]))
    unions = [node for node in nodes if "discriminator" in node]
    tags = {
        id(types[_name(member)]["properties"][union["discriminator"]["propertyName"]])
        for union in unions
        for member in union["discriminator"]["mapping"].values()
    }
    for node in nodes:
        if isinstance(node.get("enum"), list) and id(node) not in tags:
            _open_enum(node)
        if "prefixItems" in node:  # few generators know tuples
            first, *rest = items = node.pop("prefixItems")
            node["items"] = first if all(each == first for each in rest) else {"anyOf": items}
    for union in unions:
        known = {"oneOf": union.pop("oneOf", None) or union.pop("anyOf"), "discriminator": union.pop("discriminator")}
        if name := next((name for name in names if types[name] is union), None):
            types[f"Known{name}"], known = known, _reference(f"Known{name}")
        union["anyOf"] = [known, _reference("Unknown")]
    schema["components"]["schemas"] = dict(sorted({**types, **({"Unknown": UNKNOWN} if unions else {})}.items()))
    return schema


def _open_enum(node: Json) -> None:
    values = node["x-extensible-enum"] = [value for value in node.pop("enum") if value is not None]
    node.setdefault("type", "string" if isinstance(values[0], str) else "integer")
    listed = ", ".join(f"`{value}`" for value in values)
    node["description"] = f"{node.get('description', '')} Today one of {listed}.".strip()


def _reached_from(start: object, types: Json) -> list[str]:
    found: list[str] = []
    pending = [start]
    while pending:
        for name in re.findall(REFERENCE.format(name=r"(\w+)"), str(pending.pop())):
            if name not in found:
                found.append(name)
                pending.append(types[name])
    return found


def _nodes(node: object) -> Iterator[Json]:
    """Every object within, but for examples, which are data."""
    if isinstance(node, dict):
        yield node
        yield from _nodes([value for key, value in node.items() if key not in ("example", "examples")])
    elif isinstance(node, list):
        for each in node:
            yield from _nodes(each)


def _name(reference: str) -> str:
    return reference.rpartition("/")[2]


def _reference(name: str) -> Json:
    return {"$ref": REFERENCE.format(name=name)}
