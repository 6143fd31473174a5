from players.models.channel import NOTICE_KINDS, Channel, ChannelType, NoticeKind, PushKey
from players.models.outgoing import AccountMail, Outgoing
from players.models.player import Player
from players.models.seed import NextSeed
from players.models.token import Token
from players.models.vacation import Vacation

__all__ = [
    "NOTICE_KINDS",
    "AccountMail",
    "Channel",
    "ChannelType",
    "NextSeed",
    "NoticeKind",
    "Outgoing",
    "Player",
    "PushKey",
    "Token",
    "Vacation",
]
