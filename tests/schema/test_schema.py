import re
from typing import get_args

from django.core.management import call_command
from django.urls import URLResolver, get_resolver

from games import engine
from games.api.schema_names import ENUMS
from tests.schema.served import departures, operations, resolved, served
from uno13_api.http.problems import CODES
from uno13_api.http.validation import validate


def handlers(patterns=None, prefix="/"):
    """Every method of every route under /api/v1, as (method, path, function)."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from handlers(each.url_patterns, path)
        elif path.startswith("/api/v1/"):
            view = each.callback.view_class
            yield from (
                (name.upper(), path, getattr(view, name)) for name in view.http_method_names if hasattr(view, name)
            )


def test_it_is_valid_openapi_and_is_built_with_no_warning(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, format="openapi-json", file=tmp_path / "schema.json")
    assert '"openapi": "3.1.0"' in (tmp_path / "schema.json").read_text()


def test_routes_and_schema_match():
    assert {(method, path) for method, path, _ in handlers()} == operations(served()).keys()


def test_operations_have_readable_ids_of_their_own_and_described_tags():
    ids = [each["operationId"] for each in operations(served()).values()]
    assert len(set(ids)) == len(ids)
    assert [each for each in ids if not re.fullmatch(r"[a-z]+([A-Z][a-z]+){0,3}", each)] == []
    used = {tag for each in operations(served()).values() for tag in each["tags"]}
    assert used == {tag["name"] for tag in served()["tags"]}


def test_every_type_is_used_and_every_reference_leads_to_one():
    referred = set(re.findall(r"#/components/schemas/(\w+)", str(served())))
    assert referred == served()["components"]["schemas"].keys() >= ENUMS.keys()


def test_moves_and_events_are_tagged_unions():
    types = served()["components"]["schemas"]
    for union in (types["Move"], types["Event"]):
        mapping = union["discriminator"]["mapping"]
        assert sorted(mapping.values()) == sorted(member["$ref"] for member in union["oneOf"])
        for tag, reference in mapping.items():
            member = resolved(served(), {"$ref": reference})
            assert (member["properties"]["type"]["enum"], "type" in member["required"]) == ([tag], True)
    assert types["Move"]["discriminator"]["mapping"].keys() == set(get_args(engine.MoveType)) - {"timeout"}


def test_every_error_is_listed_with_a_true_example():
    listed = set()
    for operation in operations(served()).values():
        for status, response in operation["responses"].items():
            if status >= "400":
                content = resolved(served(), response)["content"]["application/problem+json"]
                codes = content["schema"]["allOf"][1]["properties"]["code"]["enum"]
                assert {CODES[code][0] for code in codes} == {int(status)}
                if not listed.issuperset(codes):
                    assert departures(content["example"], content["schema"]) == []
                listed.update(codes)
    assert CODES.keys() - listed == {"method_not_allowed"}  # which is the answer where there is no operation


def test_every_request_body_has_examples_that_the_schema_and_the_server_accept():
    for method, path, handler in handlers():
        if body := operations(served())[method, path].get("requestBody"):
            content = body["content"]["application/json"]
            assert content.get("examples"), path
            for example in content["examples"].values():
                assert departures(example["value"], content["schema"]) == []
                validate(handler.operation.body, example["value"])


def test_the_examples_of_replies_fit_their_types():
    with_examples = [shape for shape in served()["components"]["schemas"].values() if "examples" in shape]
    assert with_examples
    for shape in with_examples:
        assert departures(shape["examples"][0], shape) == []
        assert departures({}, shape) != []


def test_no_reply_forbids_a_new_field():
    def reachable(node, seen):
        for name in set(re.findall(r"#/components/(\w+/\w+)", str(node))) - seen:
            seen.add(name)
            reachable(resolved(served(), {"$ref": f"#/components/{name}"}), seen)
        return seen

    replies = [each["responses"] for each in operations(served()).values()]
    shapes = {name: resolved(served(), {"$ref": f"#/components/{name}"}) for name in reachable(replies, set())}
    assert "schemas/Rules" in shapes
    closed = "'additionalProperties': False"
    assert [name for name, shape in {**shapes, "inline": replies}.items() if closed in str(shape)] == []
