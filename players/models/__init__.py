from players.models.channel import NOTICE_KINDS, Channel, ChannelType, NoticeKind, PushKey
from players.models.identity import Identity, Revocation, SpentIdToken
from players.models.outgoing import AccountMail, Outgoing, SendSlot
from players.models.player import NameWord, Player
from players.models.report import REPORT_REASONS, Report, ReportReason
from players.models.seed import NextSeed
from players.models.sign_up_link import SignUpLink
from players.models.social import Block, FriendRequestRecord, Friendship
from players.models.token import Token
from players.models.vacation import Vacation

__all__ = [
    "NOTICE_KINDS",
    "REPORT_REASONS",
    "AccountMail",
    "Block",
    "Channel",
    "ChannelType",
    "FriendRequestRecord",
    "Friendship",
    "Identity",
    "NameWord",
    "NextSeed",
    "NoticeKind",
    "Outgoing",
    "Player",
    "PushKey",
    "Report",
    "ReportReason",
    "Revocation",
    "SendSlot",
    "SignUpLink",
    "SpentIdToken",
    "Token",
    "Vacation",
]
