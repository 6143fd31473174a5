"""The account's part of the download of one's own data."""

from datetime import datetime

from msgspec import Struct

from players.accounts.replies import ChannelInfo, Profile, TokenInfo
from players.models import Player


class AccountData(Struct):
    """All that is kept about an account, apart from its secrets."""

    profile: Profile
    created_at: datetime
    mail_turned_off: bool
    rating_mu: float
    rating_sigma: float
    rated_matches: int
    tokens: list[TokenInfo]
    channels: list[ChannelInfo]


def account_data(player: Player) -> AccountData:
    return AccountData(
        profile=Profile.of(player),
        created_at=player.created_at,
        mail_turned_off=player.mail_turned_off,
        rating_mu=player.rating_mu,
        rating_sigma=player.rating_sigma,
        rated_matches=player.rated_matches,
        tokens=[TokenInfo.of(token, current=False) for token in player.tokens.order_by("created_at")],
        channels=[ChannelInfo.of(channel) for channel in player.channels.order_by("created_at")],
    )
