"""How the OpenAPI schema is made from the endpoints."""
