"""Log entries in sentences. Events pass through the viewer's `Sight` first, so no secret can reach these words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import format_html

from games import engine
from games.admin import cards
from games.admin.names import Names, match_link
from games.admin.secrecy import ShownEvent, Sight
from games.models import Move
from games.queries import stored
from games.table import events as around
from games.table.standings import Standing
from uno13_api.adminkit import markup

_OPENINGS = {
    "create": "The match is created.",
    "timeout": "{} runs out of time.",
    "extend": "{} gets more time.",
    "accept": "{} accepts.",
}
_REASONS = {
    "target": "the target was reached",
    "max_partijas": "the last partija is over",
    "last_seat": "the rest left",
    "time": "its time was up",
    "conceded": "the last person at the table resigned",
}
_END_REASONS: dict[around.EndReason, str] = {
    "host_left": "The host left.",
    "declined": "Nobody wanted the rematch.",
    "never_started": "It did not start in time.",
    "deserted": "Every player is absent.",
    "idle": "Nobody has moved for months.",
    "tournament_cancelled": "Its tournament was cancelled.",
    "staff": "Staff ended it.",
}


class Entry(NamedTuple):
    version: int
    partija: int | None
    at: str
    by: str
    words: str


def entry(move: Move, names: Names, sight: Sight) -> Entry:
    """Of a row from `stored.moves()`."""
    events = stored.events_of(move)
    if events is None:
        words: str = markup.badge(f"This {move.type} entry cannot be decoded", "bad")
    elif move.type == "handover" and isinstance(events[0], around.ProfileFollowed):
        words = format_html("A guest signs in, and goes on as {}.", names.player(events[0].player_id))
    elif move.type == "remove":
        words = markup.joined(_removal(event, names) for event in events)
    else:
        opening = _OPENINGS.get(move.type)
        sentences: list[str] = [format_html(opening, names.seat(move.seat or 0))] if opening else []
        # Each turn brings a new deadline. That is only news in an entry which is about the clock.
        told = [event for event in events if not (move.partija and _is_routine(event, move.type))]
        sentences += filter(None, (sentence(sight.event(event), names) for event in told))
        words = markup.joined(sentences) or move.type
    return Entry(move.version, move.partija, markup.moment(move.at), sight.mover(move), words)


def _removal(event: ShownEvent, names: Names) -> str:
    if isinstance(event, around.InvitationDropped):
        return format_html("The invitation of {} is withdrawn.", names.player(event.player_id))
    return f"Seat {event.seat} is freed." if isinstance(event, around.Left) else ""


def _is_routine(event: object, entry_type: str) -> bool:
    return isinstance(event, around.DeadlineSet) and entry_type not in ("extend", "outage", "pause", "profile")


def sentence(event: ShownEvent, names: Names) -> str:
    if isinstance(event, around.PersonalEvent | around.PublicEvent):
        return _around_the_table(event, names)
    return _on_the_table(event, names)


def _on_the_table(event: engine.Event | engine.SeenEvent, names: Names) -> str:
    say, seat = format_html, names.seat
    match event:
        case engine.Dealt() | engine.SeenDealt():
            return say("{} deals partija {}; {} opens.", seat(event.dealer), event.partija, cards.card(event.top))
        case engine.TurnedOver():
            return say("It goes under the pile, and {} opens.", cards.card(event.top))
        case engine.Played():
            verb = "jumps in with" if event.jump_in else "plays"
            named = say(" and names {}", cards.color(event.color)) if engine.is_wild(event.card) else ""
            aimed = "" if event.target is None else say(" at {}", seat(event.target))
            return say("{} {} {}{}{}.", seat(event.seat), verb, cards.card(event.card), named, aimed)
        case engine.Drew():
            return say("{} draws {}.", seat(event.seat), cards.cards(event.cards) or "nothing")
        case engine.SeenDrew():
            return say("{} draws {}.", seat(event.seat), counted(event.count, "card"))
        case engine.Reshuffled():
            return f"The draw pile is refilled with {counted(event.count, 'discard')}."
        case engine.Reversed():
            return f"Play now runs {direction(event.direction)}."
        case engine.ColorChosen():
            return say("{} names {}.", seat(event.seat), cards.color(event.color))
        case engine.Skipped():
            return say("{} loses the turn.", seat(event.seat))
        case engine.Passed():
            return say("{} passes.", seat(event.seat))
        case engine.UnoCalled():
            return say("{} calls UNO.", seat(event.seat))
        case engine.Caught():
            return say("{} catches {}, who did not call UNO.", seat(event.by), seat(event.seat))
        case engine.Challenged() | engine.SeenChallenged():
            verdict = "was honest" if event.honest else "bluffed"
            held = say(", holding {}", cards.hand(event.hand)) if event.hand else ""
            return say("{} challenges {}, who {}{}.", seat(event.seat), seat(event.accused), verdict, held)
        case engine.HandsMoved() | engine.SeenHandsMoved():
            return "Hands change places."
        case engine.Resigned():
            return say("{} resigns.", seat(event.seat))
        case engine.PartijaEnded():
            end = "is blocked" if event.winner is None else say("goes to {}", seat(event.winner))
            return say("<strong>Partija {} {}.</strong>", event.number, end)
        case engine.MatchEnded():
            end = outcome(event.result, names) if event.result else f"The match is {event.status}."
            return say("<strong>{}</strong>", end)
        case engine.Turn() | engine.SeenTurn():
            return ""


def _around_the_table(event: around.PersonalEvent | around.PublicEvent, names: Names) -> str:
    say, seat, player = format_html, names.seat, names.player
    match event:
        case around.SeatTaken():
            return say("{} sits down.", player(event.player_id) if event.player_id else f"A bot ({event.bot})")
        case around.InvitationMade():
            return say("{} is invited.", player(event.player_id))
        case around.InvitationDropped():
            return say("{} declines.", player(event.player_id))
        case around.LuckGiven():
            luck = say(" “<bdi>{}</bdi>”", event.luck) if event.luck else ""
            return say("{} sends luck{}.", player(event.player_id), luck)
        case around.ProfileFollowed():
            return say("The profile of {} has changed.", player(event.player_id))
        case around.Left():
            return f"The player in seat {event.seat} leaves."
        case around.SideChosen():
            return f"The player in seat {event.seat} chooses side {event.side}."
        case around.Reseated():
            return f"Partners sit opposite: the seats now hold those from {', '.join(map(str, event.order))}."
        case around.Started():
            return f"The match starts with {event.size} seats."
        case around.DeadlineSet():
            return say("The deadline is {}.", markup.moment(event.deadline)) if event.deadline else "No clock runs."
        case around.BankSpent():
            return say("{} has {} left in the bank.", seat(event.seat), markup.duration(event.bank_seconds))
        case around.TimeGivenBack():
            return say("The service was down, so {} gets {} back.", seat(event.seat), markup.duration(event.seconds))
        case around.PauseChanged():
            change = f"stops for {event.paused.replace('_', ' ')}" if event.paused else "runs again"
            return say("The clock of {} {}.", seat(event.seat), change)
        case around.SeatChanged():
            return say("{} is {}.", seat(event.seat), "back" if event.status == "playing" else event.status)
        case around.RematchMade():
            return say("The rematch is {}.", match_link(event.match_id))
        case around.SeatsRanked():
            return say("The ranking: {}.", markup.joined((_standing(each, names) for each in event.standings), ", "))
        case around.CalledOff():
            return _END_REASONS[event.reason]


def _standing(standing: Standing, names: Names) -> str:
    change = "" if standing.rating_change is None else f" (rating {standing.rating_change:+})"
    return format_html("{}. {}{}", standing.rank, names.seat(standing.seat), change)


def outcome(result: engine.Result, names: Names) -> str:
    verb = "wins" if len(result.winners) == 1 else "win"
    return format_html("{} {} the match: {}.", _listed(result.winners, names), verb, _REASONS[result.reason])


def direction(step: int) -> str:
    return "clockwise" if step > 0 else "anticlockwise"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _listed(seats: Sequence[int], names: Names) -> str:
    return markup.joined(map(names.seat, seats), " and ")
