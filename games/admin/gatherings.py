"""Tournaments and clubs."""

from typing import get_args

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.admin import names, searching
from games.clubs import members
from games.models import Club, Entrant, Membership, Tournament
from games.models.tournament import Format, TournamentStatus
from games.tournaments import entries, rounds
from games.tournaments.standings import standings
from players.models import Player
from uno13_api.adminkit import audit, filters, markup
from uno13_api.adminkit.operations import Answers, Operation, Outcome
from uno13_api.adminkit.records import RecordAdmin
from uno13_api.adminkit.searching import by_id, holding
from uno13_api.adminkit.users import User

MOST_LISTED = 50


def _one_of(rows: QuerySet[Entrant] | QuerySet[Membership]) -> dict[str, forms.Field]:
    players = Player.objects.filter(pk__in=rows.values_list("player", flat=True)).order_by("display_name")
    return {"player": forms.ModelChoiceField(players)}


def _unless_open(tournament: Tournament, operator: User) -> str | None:
    return None if tournament.is_open else "The tournament is over."


def _remove(tournament: Tournament, answers: Answers) -> Outcome:
    entries.withdraw(tournament_id=tournament.id, player_id=answers["player"].id, for_good=True)
    return Outcome(f"Removed {audit.title_of(answers['player'])}.")


def _cancel(tournament: Tournament, answers: Answers) -> Outcome:
    entries.cancel(tournament_id=tournament.id, organiser=None)
    return Outcome("Cancelled the tournament.")


@admin.register(Tournament)
class TournamentAdmin(RecordAdmin[Tournament]):
    operations = (
        Operation[Tournament](
            name="remove",
            label="Remove a player",
            explanation="Their running tables are resigned, their points stand, and they cannot join again.",
            permission="games.manage_tournament",
            run=_remove,
            obstacle=_unless_open,
            questions=lambda tournament: _one_of(Entrant.objects.filter(tournament=tournament, withdrawn=False)),
        ),
        Operation[Tournament](
            name="cancel",
            label="Cancel the tournament",
            explanation="The tournament and its running tables end. This cannot be undone.",
            permission="games.manage_tournament",
            run=_cancel,
            obstacle=_unless_open,
            drastic=True,
        ),
    )
    change_form_template = "admin/games/gathering.html"
    list_display = ("name", "standing", "organised_by", "format", "players", "progress", "created")
    list_filter = (
        filters.belonging_to("club", "club"),
        filters.values_of("status", get_args(TournamentStatus)),
        filters.values_of("format", get_args(Format)),
        filters.one_of("trouble", {"failing": ~Q(last_error="")}),
    )
    search_help_text = "Part of its name, its id, or the name or id of its organiser or a player."
    fields = (*list_display, "waiting_for", "leaders", "club", "visibility", "table_size")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.defer("schedule").prefetch_related("organiser")

    def search(self, request: HttpRequest, term: str) -> Q:
        players = searching.players_for(request, term)
        entered = Entrant.objects.filter(player__in=players).values("tournament")
        return by_id(term) | holding(term, "name") | Q(organiser__in=players) | Q(pk__in=entered)

    @admin.display(description="status")
    def standing(self, tournament: Tournament) -> str:
        badges = [markup.badge(tournament.status, "good" if tournament.status == "active" else "plain")]
        if tournament.last_error:
            badges.append(markup.badge(f"failing: {tournament.last_error}", "bad"))
        return markup.joined(badges)

    @admin.display(description="round")
    def progress(self, tournament: Tournament) -> str:
        return f"{tournament.round} of {tournament.rounds}"

    def created(self, tournament: Tournament) -> str:
        return markup.moment(tournament.created_at)

    def organised_by(self, tournament: Tournament) -> str:
        return names.in_full(tournament.organiser)

    def waiting_for(self, tournament: Tournament) -> str:
        if tournament.status == "waiting":
            return format_html("Its start, {} at the latest.", markup.from_now(rounds.starts_by(tournament)))
        running = tournament.pairings.filter(points__isnull=True).order_by("round", "number")
        rows = running.values_list("round", "match", "match__turn_player", "match__deadline")[:MOST_LISTED]
        on_turn = Player.objects.in_bulk([row[2] for row in rows if row[2]])
        lines = [
            format_html(
                "Round {}: {}, on turn {}, deadline {}",
                number,
                names.match_link(match_id) if match_id else "a table that is about to be dealt",
                names.in_full(on_turn[player_id]) if player_id else "–",
                markup.from_now(deadline),
            )
            for number, match_id, player_id, deadline in rows
        ]
        if tournament.is_open and tournament.round_every and tournament.round < tournament.rounds:
            lines.append(format_html("The next round's time, {}.", markup.from_now(rounds.next_round_at(tournament))))
        return markup.lines(lines) if tournament.is_open else "Nothing."

    def leaders(self, tournament: Tournament) -> str:
        lines = standings(tournament)[:MOST_LISTED]
        people = Player.objects.in_bulk([line.player_id for line in lines])
        return markup.lines(
            format_html(
                "{}. {}: {}{}",
                line.rank,
                names.in_full(people[line.player_id]),
                f"{line.points:g} points",
                ", withdrawn" * line.withdrawn,
            )
            for line in lines
        )


def _unless_closed(club: Club, operator: User) -> str | None:
    return None if club.members else "The club is closed."


def _appoint(club: Club, answers: Answers) -> Outcome:
    members.set_role(club_id=club.id, organiser=None, player=answers["player"], role="organiser")
    return Outcome(f"Made {audit.title_of(answers['player'])} an organiser.")


def _close(club: Club, answers: Answers) -> Outcome:
    members.close(club_id=club.id)
    return Outcome("Closed the club.")


@admin.register(Club)
class ClubAdmin(RecordAdmin[Club]):
    operations = (
        Operation[Club](
            name="appoint",
            label="Appoint an organiser",
            explanation="For a club whose organisers are gone or suspended.",
            permission="games.manage_club",
            run=_appoint,
            obstacle=_unless_closed,
            questions=lambda club: _one_of(Membership.objects.filter(club=club, role="member")),
        ),
        Operation[Club](
            name="close",
            label="Close the club",
            explanation="Every member leaves, and its tournaments are cancelled. This cannot be undone.",
            permission="games.manage_club",
            run=_close,
            obstacle=_unless_closed,
            drastic=True,
        ),
    )
    change_form_template = "admin/games/gathering.html"
    list_display = ("name", "visibility", "size", "created")
    search_help_text = "Part of its name, its id, or a member's name or id."
    fields = (*list_display, "organisers")

    def search(self, request: HttpRequest, term: str) -> Q:
        joined = Membership.objects.filter(player__in=searching.players_for(request, term)).values("club")
        return by_id(term) | holding(term, "name") | Q(pk__in=joined)

    @admin.display(description="members")
    def size(self, club: Club) -> str:
        return f"{club.members:,}" if club.members else markup.badge("closed")

    def created(self, club: Club) -> str:
        return markup.moment(club.created_at)

    def organisers(self, club: Club) -> str:
        rows = club.memberships.filter(role="organiser").select_related("player")[:MOST_LISTED]
        return markup.joined((names.in_full(row.player) for row in rows), ", ")
