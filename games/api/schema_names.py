"""The game's own words in the OpenAPI schema, so that generated types read `Card`, `Move` and `Event`."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from games import bots, engine
from games.api.examples import EXAMPLES
from games.engine.plans import StopReason
from games.models import By
from games.queries import replies
from games.table.events import SeatStatus
from players.models import NOTICE_KINDS
from uno13_api.openapi.reply_schemas import REFERENCE

Json = dict[str, Any]

TAGS = {
    "Players": "Accounts, tokens and profiles.",
    "Matches": "Creating, finding, joining and reading matches.",
    "Play": "Moves, the log and standing orders.",
    "People": "Friends, blocks, reports, and finding players.",
    "Chat": "Messages at a table.",
    "Clubs": "People who play a season together.",
    "Tournaments": "Swiss and league tournaments.",
    "Push": "Server-Sent Events.",
    "Notices": "Mail, Web Push and webhooks.",
    "Sandbox": "Set positions for building a client. Only with UNO13_SANDBOX=1.",
}

ENUMS: dict[str, Iterable[str]] = {
    "BotLevel": bots.LEVELS,
    "By": get_args(By),
    "Card": engine.CARD_NAMES,
    "ChatMode": get_args(replies.ChatMode),
    "Color": engine.COLORS,
    "EntryType": get_args(replies.EntryType),
    "MatchStatus": get_args(replies.MatchStatus),
    "NoticeKind": NOTICE_KINDS,
    "Phase": get_args(engine.Phase),
    "Preset": engine.PRESETS,
    "SeatStatus": get_args(SeatStatus),
    "StopReason": get_args(StopReason),
    "Visibility": get_args(replies.Visibility),
}
_ENUM_NAMES = {frozenset(values): name for name, values in ENUMS.items()}


def apply(result: Json, **kwargs: Any) -> Json:
    """drf-spectacular's postprocessing hook."""
    schemas = result["components"]["schemas"]
    if "Entry" not in schemas:  # a schema of other routes than the game's
        return result
    events = schemas["Entry"]["properties"]["events"]
    schemas["Event"] = {"oneOf": events["items"].pop("anyOf"), **events["items"]}
    events["items"] = _reference("Event")
    # The engine has one loose Move. What a client is given to send back has the type that the call takes.
    schemas["You"]["properties"]["legal_moves"]["items"] = _reference("MakeMoveRequest")
    schemas["Orders"]["properties"]["premoves"]["items"] = _reference("PremoveRequest")

    names = {
        "SeatMove": "RecordedMove",
        "PublicSeat": "SeatInfo",
        "MakeMoveRequest": "Move",
        "PremoveRequest": "Premove",
    }
    names |= _after_their_tags(schemas["MakeMoveRequest"], "Move") | _after_their_tags(schemas["Event"], "Event")
    references = {REFERENCE.format(name=old): REFERENCE.format(name=new) for old, new in names.items()}
    result = _rewritten(result, lambda node: references.get(node, node) if isinstance(node, str) else _named(node))

    schemas = {names.get(name, name): schema for name, schema in result["components"]["schemas"].items()}
    schemas |= {name: {"type": "string", "enum": list(values)} for name, values in ENUMS.items()}
    for name, example in EXAMPLES.items():
        schemas[name]["examples"] = [example]
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return {**result, "tags": [{"name": name, "description": about} for name, about in TAGS.items()]}


def _after_their_tags(union: Json, suffix: str) -> dict[str, str]:
    members = union["discriminator"]["mapping"].items()
    return {reference.rpartition("/")[2]: tag.title().replace("_", "") + suffix for tag, reference in members}


def _named(node: Any) -> Any:
    if not isinstance(node, dict) or not isinstance(node.get("enum"), list):
        return node
    name = _ENUM_NAMES.get(frozenset(node["enum"]) - {None})
    rest = {key: value for key, value in node.items() if key != "x-spec-enum-id"}
    if name is None:
        return {"type": "string", **rest} if all(isinstance(each, str) for each in node["enum"]) else rest
    named = {"anyOf": [_reference(name), {"type": "null"}]} if None in node["enum"] else _reference(name)
    return named | {key: value for key, value in rest.items() if key not in ("enum", "type")}


def _rewritten(node: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(node, dict):
        node = {key: _rewritten(value, change) for key, value in node.items()}
    elif isinstance(node, list):
        node = [_rewritten(value, change) for value in node]
    return change(node)


def _reference(name: str) -> Json:
    return {"$ref": REFERENCE.format(name=name)}
