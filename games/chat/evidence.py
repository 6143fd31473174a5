"""What a report keeps of a chat."""

from django.utils import translation
from django.utils.translation import gettext as _

from games.chat.phrases import PHRASES
from games.models import Message
from games.queries import access
from games.queries.rows import read_match
from players.models import Player
from players.social.reports import Complaint, Quote
from uno13_api.http.problems import invalid

MOST_QUOTED = 20


def quotes_for(reporter: Player, complaint: Complaint) -> list[Quote]:
    """The player's last messages in the match, up to the reported one. A block hides none of them from staff."""
    if complaint.match_id is None:
        if complaint.message_id is not None:
            raise invalid({"match_id": [_("A message is reported with its match.")]})
        return []
    match = read_match(complaint.match_id)
    if match is None or not access.may_see(match, reporter.id):
        raise invalid({"match_id": [_("There is no such match.")]})
    said = match.messages.filter(player=complaint.player)
    if complaint.player.id not in match.table.members and not said.exists():
        raise invalid({"match_id": [_("This player is not in that match.")]})
    if match.table.number_of(reporter.id) is None:
        said = said.none()
    if complaint.message_id is not None:
        if not said.filter(number=complaint.message_id).exists():
            raise invalid({"message_id": [_("This player has no such message in that match.")]})
        said = said.filter(number__lte=complaint.message_id)
    return [Quote(each.number, each.at, in_english(each)) for each in said.order_by("-number")[:MOST_QUOTED]][::-1]


def in_english(message: Message) -> str:
    with translation.override("en"):
        return message.text or str(PHRASES[message.phrase])
