"""What a client does with the log: the previous view plus an entry's events gives the next. It knows no rules."""

from copy import deepcopy


def reduce(view, entry):
    view = deepcopy(view)
    view.update(version=entry["version"], updated_at=entry["at"])
    if entry["type"] in ("play", "draw", "pass", "accept", "challenge", "choose_color", "timeout"):
        view["last_move"] = entry
    if any(event["type"] == "match_ended" for event in entry["events"]):
        view["ended_at"] = entry["at"]
    for event in entry["events"]:
        _apply(view, event)
    return view


def _apply(view, event):
    seats, table, you = view["seats"], view["partija"], view["you"] or {}
    seat = seats[event["seat"]] if event.get("seat") is not None and event["type"] != "joined" else None
    mine = seat is not None and event["seat"] == you.get("seat")
    match event["type"]:
        case "joined":
            added = {name: event[name] for name in ("seat", "player", "bot", "bank_seconds")}
            seats.append(added | {"side": None, "status": "playing", "score": 0, "card_count": 0, "paused": None})
            if event["invitation"] is not None:
                del view["invited"][event["invitation"]]
        case "invited":
            view["invited"].append(event["player"])
        case "declined":
            del view["invited"][event["invitation"]]
        case "left":
            del seats[event["seat"]]
            for later in [*seats, you]:
                if later.get("seat", -1) > event["seat"]:
                    later["seat"] -= 1
        case "player_changed" if seat:
            seat["player"] = event["player"]
        case "player_changed":
            view["invited"][event["invitation"]] = event["player"]
        case "luck_set" if "luck" in event:
            you["luck"] = event["luck"]
        case "started":
            view.update(status="active", size=event["size"], rated=event.get("rated", view["rated"]))
            view.update(invited=[], join_code=None)
        case "side_chosen":
            seat["side"] = event["side"]
        case "reseated":
            seats[:] = [seats[before] for before in event["order"]]
            _each_seat(seats, seat=range(len(seats)), side=event["sides"])
            view["host"] = None if view["host"] is None else event["order"].index(view["host"])
            if you:
                you["seat"] = event["order"].index(you["seat"])
        case "dealt":
            shown = ("dealer", "top", "color", "direction", "draw_count", "discard_count")
            view["partija"] = (table or {"deadline": None}) | {name: event[name] for name in shown}
            view["partija"]["number"] = event["partija"]
            _each_seat(seats, card_count=event["card_counts"], score=event["scores"])
            you["hand"] = event.get("hand")
        case "turned_over":
            table.update(top=event["top"], color=event["color"])
        case "played":
            table.update(top=event["card"], color=event["color"], discard_count=table["discard_count"] + 1)
            seat["card_count"] -= 1
            if mine:
                you["hand"].remove(event["card"])
        case "drew":
            seat["card_count"] += event["count"]
            table["draw_count"] -= event["count"]
            if mine:
                you["hand"] = you["hand"] + event["cards"]
        case "reshuffled":
            table["draw_count"] += event["count"]
            table["discard_count"] -= event["count"]
        case "reversed":
            table["direction"] = event["direction"]
        case "color_chosen":
            table["color"] = event["color"]
        case "hands_moved":
            _each_seat(seats, card_count=event["card_counts"])
            you["hand"] = event.get("hand")
        case "resigned":
            seat.update(status="resigned", card_count=0)
            table["draw_count"] += event["count"]
            if mine:
                you["hand"] = []
        case "turn":
            table.update(turn=event["seat"], phase=event["phase"], pending=event["pending"], exposed=event["exposed"])
            you["drawn"] = event.get("drawn")
        case "partija_ended":
            _each_seat(seats, score=event["scores"])
        case "match_ended":
            view.update(status=event["status"], result=event["result"], rated=False, invited=[], join_code=None)
            _each_seat(seats, paused=[None] * len(seats))
            you["drawn"] = None
            if table:
                table.update(dict.fromkeys(("turn", "phase", "deadline", "pending", "exposed")))
        case "ranked":
            view.update(standings=event["standings"], rated=event["rated"])
        case "called_off":
            view["end_reason"] = event["reason"]
        case "deadline_set":
            table["deadline"] = event["deadline"]
        case "bank_spent":
            seat["bank_seconds"] = event["bank_seconds"]
        case "pause_changed":
            seat["paused"] = event["paused"]
        case "seat_changed":
            seat["status"] = event["status"]
        case "rematch_made":
            view["rematch"] = event["match_id"]


def _each_seat(seats, **columns):
    for name, values in columns.items():
        for seat, value in zip(seats, values, strict=True):
            seat[name] = value
