"""What the pages call a match, and those in it."""

from uuid import UUID

from django.utils.html import format_html

from games.admin import trouble
from games.models import Match, Seat
from players.models import Player
from uno13_api.adminkit import markup


class Names:
    """Of a match whose seats were fetched with `stored.seats_at`."""

    def __init__(self, match: Match) -> None:
        self.seats = list(match.seats.all())
        self._by_number = {seat.number: occupant(seat) for seat in self.seats}
        self._by_id = {seat.player_id: occupant(seat) for seat in self.seats}

    def seat(self, number: int) -> str:
        return self._by_number.get(number) or f"Seat {number}"

    def player(self, player_id: UUID) -> str:
        """One who has left the lobby has no seat to take a name from."""
        return self._by_id.get(player_id) or markup.link(
            markup.page_url("players_player", player_id), f"Player {str(player_id)[:8]}"
        )


def occupant(seat: Seat) -> str:
    if seat.player:
        return markup.name(seat.player)
    return f"{seat.bot} bot" if seat.number is None else f"{seat.bot} bot {seat.number}"


def in_full(player: Player) -> str:
    """A link, the name that others see if that is another, and whether the player is suspended."""
    who = markup.player_link(player)
    if player.display_name not in ("", str(player)):
        who = format_html("{}, shown as <bdi>{}</bdi>", who, player.display_name)
    return markup.joined([who, markup.badge("suspended", "bad")]) if player.suspended else who


def suspensions(match: Match) -> list[str]:
    players = [seat.player for seat in match.seats.all() if seat.player and seat.player.suspended]
    return [markup.badge(format_html("{} is suspended", markup.name(player)), "bad") for player in players]


def match_link(match_id: UUID, query: str = "") -> str:
    return markup.link(markup.page_url("games_match", match_id) + query, f"Match {str(match_id)[:8]}")


def standing(match: Match) -> str:
    badges = [markup.badge(match.status, "good" if match.status == "active" else "plain")]
    if trouble.is_overdue(match):
        badges.append(markup.badge("overdue", "warn"))
    if match.failures:
        badges.append(markup.badge(f"failing: {match.last_error}", "bad"))
    if match.sandbox:
        badges.append(markup.badge("sandbox"))
    return markup.joined(badges)
