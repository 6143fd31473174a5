from games.models.allowance import Allowance
from games.models.chat import ChatReader, Message
from games.models.invitation import InvitationRecord
from games.models.match import OPEN, Match, Status, Visibility
from games.models.move import By, Move
from games.models.notices import Notice
from games.models.partija import Partija
from games.models.seat import Seat
from games.models.seek import Seek
from games.models.uptime import Outage, Pulse

__all__ = [
    "OPEN",
    "Allowance",
    "By",
    "ChatReader",
    "InvitationRecord",
    "Match",
    "Message",
    "Move",
    "Notice",
    "Outage",
    "Partija",
    "Pulse",
    "Seat",
    "Seek",
    "Status",
    "Visibility",
]
