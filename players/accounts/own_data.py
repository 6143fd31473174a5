"""The account's part of the download of one's own data."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from players.accounts.admission import SignUpLinkInfo
from players.accounts.replies import ChannelInfo, IdentityInfo, PlayerRef, Profile, TokenInfo
from players.accounts.social_replies import Friend, ReportInfo
from players.models import Player, Report
from players.social import blocks, friends


class AccountData(Struct):
    """All that is kept about an account, apart from its secrets."""

    profile: Profile
    created_at: datetime
    mail_turned_off: bool
    rating_mu: float
    rating_sigma: float
    rated_matches: int
    tokens: list[TokenInfo]
    identities: list[IdentityInfo]
    sign_up_links: list[SignUpLinkInfo]
    invited_by: UUID | None
    channels: list[ChannelInfo]
    friends: list[Friend]
    blocks: list[PlayerRef]
    reports: list[ReportInfo]


def account_data(player: Player) -> AccountData:
    return AccountData(
        profile=Profile.of(player),
        created_at=player.created_at,
        mail_turned_off=player.mail_turned_off,
        rating_mu=player.rating_mu,
        rating_sigma=player.rating_sigma,
        rated_matches=player.rated_matches,
        tokens=[TokenInfo.of(token, current=False) for token in player.tokens.order_by("created_at")],
        identities=[IdentityInfo.of(each) for each in player.identities.order_by("id")],
        sign_up_links=[SignUpLinkInfo.of(link) for link in player.sign_up_links.order_by("created_at")],
        invited_by=player.joined_by.values_list("inviter", flat=True).first(),
        channels=[ChannelInfo.of(channel) for channel in player.channels.order_by("created_at")],
        friends=[Friend.of(row, player.id) for row in friends.seen_by(player).order_by("id")],
        blocks=[PlayerRef.of(each) for each in blocks.blocked_by(player).order_by("id")],
        reports=[ReportInfo.of(row) for row in Report.objects.filter(reporter=player).order_by("created_at")],
    )
