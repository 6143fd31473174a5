"""Whether a notice that was true when it was written still is."""

from games.models import Notice

ABOUT_A_TURN = ("your_turn", "time_low")


def why_outdated(notice: Notice) -> str | None:
    match = notice.match
    if notice.kind == "invited" and (match.status != "waiting" or notice.player_id not in match.table.invited):
        return "The invitation is no longer open."
    if notice.kind in ABOUT_A_TURN and (
        match.status != "active" or match.turn_player_id != notice.player_id or match.turn_version > notice.version
    ):
        return "The turn has been taken."
    if notice.kind == "new_deal" and not _still_needs_a_plan(notice):
        return "The player has been back since the deal."
    return None


def _still_needs_a_plan(notice: Notice) -> bool:
    match = notice.match
    seat = match.table.number_of(notice.player_id)
    if match.status != "active" or seat is None or not match.dealt.playing[seat]:
        return False
    return match.table.occupants[seat].since < notice.version
