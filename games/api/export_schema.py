"""The types within an export. `uno13 verify` reads its events and clock as plain objects, so the Struct can't say."""

from typing import Any, get_args

from games.engine.events import SecretEvent
from uno13_api.openapi.reply_schemas import REFERENCE, reply_schemas

Json = dict[str, Any]


def apply(result: Json, **kwargs: Any) -> Json:
    """drf-spectacular's postprocessing hook. An export's events are the log's, but those with cards hide none."""
    schemas = result["components"]["schemas"]
    if "ExportedEntry" not in schemas:
        return result
    mapping = dict(schemas["Entry"]["properties"]["events"]["items"]["discriminator"]["mapping"])
    _, unhidden = reply_schemas(get_args(SecretEvent))
    for event in get_args(SecretEvent):
        name = f"Exported{event.__name__}Event"
        schemas[name] = unhidden.pop(event.__name__)
        mapping[event.__struct_config__.tag] = REFERENCE.format(name=name)
    schemas |= unhidden | schemas
    schemas["ExportedEvent"] = {
        "oneOf": [{"$ref": member} for member in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    schemas["ExportedEntry"]["properties"]["events"]["items"] = {"$ref": REFERENCE.format(name="ExportedEvent")}
    schemas["Export"]["properties"]["clock"] = schemas["MatchView"]["properties"]["clock"]
    return result
