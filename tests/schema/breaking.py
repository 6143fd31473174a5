"""What would stop working for a client that was written against an earlier schema.

Clients ignore unknown fields, event types, enum values and codes, so a reply may gain those. A request may gain
whatever is optional, and its bounds may widen.
"""

import math

from tests.schema.served import operations, resolved

_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
_LOWER_BOUNDS = ("minimum", "minLength", "minItems")
_ANY_TYPE = ("object", "array", "string", "number", "integer", "boolean", "null")


def breaking_changes(old, new):
    comparison, now = _Comparison(old, new), operations(new)
    found = [
        f"the type {name} is gone" for name in old["components"]["schemas"] if name not in new["components"]["schemas"]
    ]
    for key, before in operations(old).items():
        changes = comparison.of_operations(before, now[key]) if key in now else ["is gone"]
        found += [f"{' '.join(key)}: {change}" for change in changes]
    return found


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._seen = set()

    def of_operations(self, before, after):
        if before["operationId"] != after["operationId"]:
            yield "has another operation id"
        if after["security"] and any(way not in after["security"] for way in before["security"] or [None]):
            yield "needs other credentials"
        yield from self._of_shapes(_request(before), _request(after), "request", sent=True)
        for status, response in before["responses"].items():
            if status in after["responses"]:
                pair = resolved(self.old, response), resolved(self.new, after["responses"][status])
                yield from self._of_shapes(*map(_reply, pair), status, sent=False)
            elif status < "400":
                yield f"no longer answers {status}"
        yield from (f"now answers {each}" for each in after["responses"].keys() - before["responses"] if each < "300")

    def _of_shapes(self, before, after, where, *, sent):
        """`sent` by the client, or else received. A fault in a named type is told only where it is first met."""
        if "$ref" in before and "$ref" in after:
            if (pair := (before["$ref"], after["$ref"], sent)) in self._seen:
                return
            self._seen.add(pair)
        was, now = _alternatives(self.old, before), _alternatives(self.new, after)
        for kind, shape in was.items():
            if kind in now:
                yield from self._of_one_kind(shape, now[kind], where if kind in _ANY_TYPE else f"{where}<{kind}>", sent)
            elif sent or kind not in _ANY_TYPE:
                yield f"{where} can no longer be {kind}"
        if not sent:
            yield from (f"{where} can now be {kind}" for kind in now if kind in _ANY_TYPE and kind not in was)

    def _of_one_kind(self, before, after, where, sent):
        if "enum" in after and (sent or "enum" in before):
            lost = [value for value in before.get("enum", ["anything"]) if value not in [*after["enum"], None]]
            yield from (f"{where} can no longer be {value}" for value in lost)
        strict, loose = (after, before) if sent else (before, after)
        for name in set(strict.get("required", ())) - set(loose.get("required", ())):
            yield f"{where}.{name} {'is now required' if sent else 'may now be missing'}"
        tighter = [key for key in ("format", "pattern") if key in strict and strict[key] != loose.get(key)]
        tighter += [key for key in _UPPER_BOUNDS if strict.get(key, math.inf) < loose.get(key, math.inf)]
        tighter += [key for key in _LOWER_BOUNDS if strict.get(key, -math.inf) > loose.get(key, -math.inf)]
        yield from (f"{where} has another {key}" for key in tighter)
        inner = _parts(after)
        for name, shape in _parts(before).items():
            if name in inner:
                yield from self._of_shapes(shape, inner[name], f"{where}.{name}", sent=sent)
            else:
                yield f"{where}.{name} is gone"


def _alternatives(schema, shape):
    """What a value can be, by JSON type, or by tag in a tagged union."""
    shape = resolved(schema, shape)
    if "discriminator" in shape:
        return {tag: resolved(schema, {"$ref": to}) for tag, to in shape["discriminator"]["mapping"].items()}
    if members := shape.get("anyOf") or shape.get("oneOf"):
        return {kind: each for member in members for kind, each in _alternatives(schema, member).items()}
    if "allOf" in shape:
        first, *narrowing = (resolved(schema, member) for member in shape["allOf"])
        for member in narrowing:
            first = first | {"properties": first["properties"] | member["properties"]}
        return _alternatives(schema, first)
    kinds = shape.get("type", _ANY_TYPE)
    return {kind: {} if kind == "null" else shape for kind in ([kinds] if isinstance(kinds, str) else kinds)}


def _parts(shape):
    parts = shape.get("properties", {}) | dict(enumerate(shape.get("prefixItems", ())))
    return parts | {key: shape[key] for key in ("items", "additionalProperties") if isinstance(shape.get(key), dict)}


def _request(operation):
    """Parameters and body as one object, so that they are compared like any other."""
    parts = {each["name"]: each for each in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        parts["body"] = {**body, **body["content"]["application/json"]}
    return _object(parts)


def _reply(response):
    contents = response.get("content", {}).items()
    parts = {kind: {"required": True, "schema": each.get("x-event-data", each["schema"])} for kind, each in contents}
    return _object(parts | response.get("headers", {}))


def _object(parts):
    return {
        "type": "object",
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }
