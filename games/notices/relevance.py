"""Whether a notice that was true when it was written still is."""

from games.models import Match, Notice
from players.models import Friendship

ABOUT_A_TURN = ("your_turn", "time_low")


def why_outdated(notice: Notice) -> str | None:
    if notice.kind == "friend_request":
        is_open = Friendship.objects.filter(asker=notice.sender_id, asked=notice.player_id, accepted=False).exists()
        return None if is_open else "The request is no longer open."
    if (match := notice.match) is None:
        return None
    if notice.kind == "message" and not (notice.player_id in match.table.seated and match.unread.get(notice.player_id)):
        return "The messages have been read."
    if notice.kind == "invited" and (match.status != "waiting" or notice.player_id not in match.table.invited):
        return "The invitation is no longer open."
    if notice.kind in ABOUT_A_TURN and (
        match.status != "active" or match.turn_player_id != notice.player_id or match.turn_version > notice.version
    ):
        return "The turn has been taken."
    if notice.kind == "new_deal" and not _still_needs_a_plan(notice, match):
        return "The player has been back since the deal."
    return None


def _still_needs_a_plan(notice: Notice, match: Match) -> bool:
    seat = match.table.number_of(notice.player_id)
    if match.status != "active" or seat is None or not match.dealt.playing[seat]:
        return False
    return match.table.occupants[seat].since < notice.version
