import pytest
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from uno13_api.openapi.operation import operation


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator(urlconf="tests.uno13_api.http.sample").get_schema(public=True)


def test_the_schema_is_valid_and_has_each_path_once(schema):
    validate_schema(schema)
    assert list(schema["paths"]) == ["/api/v1/echo", "/api/v1/groups"]


def test_requests_admit_no_unknown_fields_at_any_depth(schema):
    components = schema["components"]["schemas"]
    assert components["TellRequest"]["additionalProperties"] is False
    assert components["InnerRequest"]["additionalProperties"] is False
    assert components["TellRequest"]["properties"]["color"]["enum"] == ["red", "blue"]


def test_a_union_is_tagged(schema):
    components = schema["components"]["schemas"]
    assert components["ActRequest"]["discriminator"]["mapping"]["grow"] == "#/components/schemas/GrowRequest"
    assert components["GrowRequest"]["required"] == ["size", "type"]


def test_a_reply_requires_exactly_the_fields_that_are_always_sent(schema):
    components = schema["components"]["schemas"]
    assert components["Named"]["required"] == ["name", "note"]
    assert components["Sparse"]["required"] == ["name"]
    assert "default" not in components["Sparse"]["properties"]["note"]


def test_a_page_is_named_after_its_rows(schema):
    content = schema["paths"]["/api/v1/groups"]["get"]["responses"]["200"]["content"]
    assert content["application/json"]["schema"] == {"$ref": "#/components/schemas/NamedPage"}
    assert "NamedPage" in schema["components"]["schemas"]


def test_common_errors_and_headers_are_added(schema):
    tell = schema["paths"]["/api/v1/echo"]["post"]
    assert list(tell["responses"]) == ["201", "400", "408", "413", "415", "422", "429", "500", "503"]
    assert [parameter["name"] for parameter in tell["parameters"]] == ["Idempotency-Key"]


def test_a_misspelt_error_code_fails_at_import():
    with pytest.raises(ValueError, match="stale_verison"):
        operation("x", summary="x", tag="x", replies={}, errors=["stale_verison"])
