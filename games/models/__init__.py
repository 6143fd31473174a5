from games.models.allowance import Allowance
from games.models.chat import ChatReader, Message
from games.models.club import Club, Membership
from games.models.invitation import InvitationRecord
from games.models.match import OPEN, Match, Status, Visibility
from games.models.move import By, Move
from games.models.notices import Notice
from games.models.partija import Partija
from games.models.seat import Seat
from games.models.seek import Seek
from games.models.tournament import Entrant, Pairing, Tournament
from games.models.uptime import Outage, Pulse

__all__ = [
    "OPEN",
    "Allowance",
    "By",
    "ChatReader",
    "Club",
    "Entrant",
    "InvitationRecord",
    "Match",
    "Membership",
    "Message",
    "Move",
    "Notice",
    "Outage",
    "Pairing",
    "Partija",
    "Pulse",
    "Seat",
    "Seek",
    "Status",
    "Tournament",
    "Visibility",
]
