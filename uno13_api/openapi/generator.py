"""Builds the OpenAPI 3.1 schema: requests from serializers (by drf-spectacular), replies from Structs (by msgspec)."""

import inspect
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from drf_spectacular.drainage import warn
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent
from drf_spectacular.utils import Direction
from rest_framework.permissions import IsAuthenticated

from uno13_api.http.fields import StrictSerializer
from uno13_api.http.validation import SerializerClass
from uno13_api.openapi import problem_schemas
from uno13_api.openapi.operation import Download, Events, Operation
from uno13_api.openapi.reply_schemas import REFERENCE, reply_schemas

Json = dict[str, Any]


class OperationSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> Json | None:
        self.registry, self.path, self.path_regex, self.method = registry, path, path_regex, method.upper()
        handler = getattr(self.view, method.lower())
        described: Operation | None = getattr(handler, "operation", None)
        if described is None:
            if not path.startswith("/api/v1/"):
                return None
            warn(f"{method} {path} has no @operation")
            return None
        needs_token = any(isinstance(each, IsAuthenticated) for each in self.view.get_permissions())
        result: Json = {
            "operationId": described.id,
            "summary": described.summary,
            "description": inspect.cleandoc(handler.__doc__ or described.summary),
            "tags": [described.tag],
            "security": [{"token": []}] if needs_token else [],
            "parameters": self._parameters(described),
        }
        if any(isinstance(shape, Events) for shape in described.replies.values()):
            result["security"].append({"ticket": []})
        codes = [*problem_schemas.OF_ANY_CALL, *described.errors]
        if described.body is not None:
            result["requestBody"] = self._request_body(described)
        if self.method in ("POST", "PUT", "PATCH"):  # one that takes no body still refuses a bad one
            codes += problem_schemas.OF_A_BODY
        if needs_token:
            codes += problem_schemas.OF_A_TOKEN
        if "{" in path:
            codes.append("not_found")
        replies = {str(status): _reply(status, shape, described) for status, shape in described.replies.items()}
        return {**result, "responses": replies | problem_schemas.refusals(codes)}

    def _parameters(self, described: Operation) -> list[Json]:
        parameters = [
            {"name": name, "in": "path", "required": True, "schema": _PATH_TYPES.get(kind, {"type": "string"})}
            for kind, name in re.findall(r"<(?:(\w+):)?(\w+)>", self.path_regex)
        ]
        if described.query is not None:
            query = self._map_serializer(described.query(), "request")
            for name, schema in query.get("properties", {}).items():
                about = {"description": schema.pop("description")} if "description" in schema else {}
                required = name in query.get("required", ())
                parameters.append({"name": name, "in": "query", "required": required, "schema": schema, **about})
        for name, description in described.headers.items():
            parameters.append({"name": name, "in": "header", "description": description, "schema": {"type": "string"}})
        return parameters

    def _request_body(self, described: Operation) -> Json:
        name = f"{described.id[0].upper()}{described.id[1:]}Request"
        if isinstance(described.body, Mapping):
            members = {tag: self._tagged(tag, serializer) for tag, serializer in described.body.items()}
            mapping = {tag: member["$ref"] for tag, member in members.items()}
            schema = {"oneOf": list(members.values()), "discriminator": {"propertyName": "type", "mapping": mapping}}
        else:
            assert described.body is not None
            schema = self._map_serializer(described.body(), "request")
        content: Json = {"schema": self._component(name, schema)}
        if described.examples:
            content["examples"] = {title: {"value": value} for title, value in described.examples.items()}
        return {"required": "oneOf" in schema or "required" in schema, "content": {"application/json": content}}

    def _tagged(self, tag: str, serializer: SerializerClass) -> Json:
        schema = self._map_serializer(serializer(), "request")
        schema["properties"] = {**schema.get("properties", {}), "type": {"type": "string", "enum": [tag]}}
        schema["required"] = sorted({"type", *schema.get("required", ())})
        return self._component(f"{tag.title().replace('_', '')}Request", schema)

    def _component(self, name: str, schema: Json) -> Json:
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(component)
        if self.registry[component].schema != schema:
            warn(f"Two different request bodies are both named {name}")
        return {"$ref": REFERENCE.format(name=name)}

    def _map_serializer(self, serializer: Any, direction: Direction, bypass_extensions: bool = False) -> Json:
        schema: Json = super()._map_serializer(serializer, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        if isinstance(serializer, StrictSerializer):
            schema["additionalProperties"] = False
            if not type(serializer).__doc__:
                schema.pop("description", None)  # else a base class's docstring would stand in
        return schema


_PATH_TYPES: dict[str, Json] = {"uuid": {"type": "string", "format": "uuid"}, "int": {"type": "integer", "minimum": 0}}


def _reply(status: int, shape: Any, described: Operation) -> Json:
    """The Python type stays in place of its schema until `add_replies` has seen them all."""
    result: Json = {"description": HTTPStatus(status).phrase}
    if 304 in described.replies:
        result["headers"] = {"ETag": {"required": True, "schema": {"type": "string"}}}
    if isinstance(shape, Events):
        result["description"] = f"Server-Sent Events named `{shape.name}`; `x-event-data` is the JSON in each."
        result["content"] = {"text/event-stream": {"schema": {"type": "string"}, "x-event-data": _Pending(shape.data)}}
        for name, data in shape.others.items():
            result["description"] += f" Those named `{name}` hold `x-{name}-data`."
            result["content"]["text/event-stream"][f"x-{name}-data"] = _Pending(data)
    elif isinstance(shape, Download):
        result["content"] = {shape.content_type: {"schema": {"type": "string"}}}
    elif shape is not None:
        result["content"] = {"application/json": {"schema": _Pending(shape)}}
    return result


class _Pending:
    def __init__(self, shape: Any) -> None:
        self.shape = shape


def add_replies(result: Json, **kwargs: Any) -> Json:
    """drf-spectacular's postprocessing hook."""
    places = [
        (content, key)
        for methods in result["paths"].values()
        for described in methods.values()
        for response in described["responses"].values()
        for content in response.get("content", {}).values()
        for key in content
        if isinstance(content[key], _Pending)
    ]
    schemas, components = reply_schemas([content[key].shape for content, key in places])
    for (content, key), schema in zip(places, schemas, strict=True):
        content[key] = schema
    requests = result["components"].get("schemas", {})
    for name in requests.keys() & components.keys():
        warn(f"A request and a reply are both named {name}")
    result["components"] = {
        "schemas": dict(sorted({**requests, **components, "Problem": problem_schemas.PROBLEM}.items())),
        "responses": problem_schemas.common_responses(),
        "securitySchemes": {
            "token": {"type": "http", "scheme": "bearer", "description": "From signing up or in. It does not expire."},
            "ticket": {"type": "apiKey", "in": "query", "name": "ticket", "description": "For streams only."},
        },
    }
    return result


def open_replies(result: Json, **kwargs: Any) -> Json:
    """The last hook. A reply may gain a field, so no type within one forbids any, even if requests share that type."""
    schemas = result["components"]["schemas"]
    seen: set[str] = set()
    pending = [[described["responses"] for methods in result["paths"].values() for described in methods.values()]]
    while pending:
        for name in set(re.findall(REFERENCE.format(name=r"(\w+)"), str(pending.pop()))) - seen:
            seen.add(name)
            pending.append(schemas[name])
            if schemas[name].get("additionalProperties") is False:
                del schemas[name]["additionalProperties"]
    return result
