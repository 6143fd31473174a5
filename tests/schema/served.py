"""The schema as a client gets it, and checking values against it."""

import json
from functools import cache
from pathlib import Path

import jsonschema_rs
from django.test import Client

LASTING_COPY = Path(__file__).resolve().parents[2] / "docs" / "openapi.json"
COPY = LASTING_COPY.with_name("openapi-exact.json")


@cache
def served():
    """The exact one, against which a wrong value shows."""
    return json.loads(Client().get("/api/schema/exact").content)


@cache
def served_to_generators():
    return json.loads(Client().get("/api/schema").content)


def operations(schema):
    """By method and path."""
    return {
        (method.upper(), path): each for path, methods in schema["paths"].items() for method, each in methods.items()
    }


def resolved(schema, node):
    while "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        node = schema["components"][section][name]
    return node


def departures(value, shape):
    """How the value departs from a part of the served schema."""
    validator = jsonschema_rs.Draft202012Validator(
        {**shape, "components": served()["components"]}, validate_formats=True
    )
    return [f"{error.instance_path}: {error.message[:300]}" for error in validator.iter_errors(value)]
