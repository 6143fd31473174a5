"""What an operator can do to a match. The changes themselves are `games.actions.interventions`."""

from datetime import timedelta

from django import forms
from django.http import HttpResponse
from django.utils import timezone

from games import fairplay
from games.actions import interventions
from games.admin import words
from games.change import store
from games.models import Match, Move
from games.queries import exports
from games.queries.rows import read_match
from uno13_api.adminkit import markup
from uno13_api.adminkit.operations import Answers, Operation, Outcome
from uno13_api.adminkit.users import User
from uno13_api.http.problems import Problem

MOST_MINUTES = 14 * 24 * 60


def _unless_running(match: Match, operator: User) -> str | None:
    return None if match.status == "active" else "The match is not being played."


def _read(match: Match, *, lock: bool = False) -> Match:
    """The whole row, as it is now."""
    if (whole := (store.lock_match if lock else read_match)(match.pk)) is None:
        raise Problem("not_found")
    return whole


def _force_timeout(match: Match, answers: Answers) -> Outcome:
    interventions.force_timeout(match_id=match.pk, turn_version=answers["turn_version"])
    return Outcome(f"Forced a timeout of the turn that began with entry {answers['turn_version']}.")


def _which_turn(match: Match | None) -> dict[str, forms.Field]:
    assert match is not None
    return {"turn_version": forms.IntegerField(initial=match.turn_version, widget=forms.HiddenInput)}


def _extend(match: Match, answers: Answers) -> Outcome:
    # A form that is sent twice, by a double click or by reloading a long batch, must not extend twice.
    ahead = timedelta(seconds=_read(match, lock=True).table.time_offset)
    if Move.objects.filter(match=match, type="extend", at__gte=answers["asked_at"] + ahead).exists():
        raise Problem("stale_version", "The deadline has been extended since this form was opened.")
    interventions.extend_deadline(match_id=match.pk, seconds=answers["minutes"] * 60)
    return Outcome(f"Extended the deadline by {markup.duration(answers['minutes'] * 60)}.")


def _how_long(match: Match | None) -> dict[str, forms.Field]:
    return {
        "minutes": forms.IntegerField(min_value=1, max_value=MOST_MINUTES, initial=60, help_text="A day is 1440."),
        "asked_at": forms.DateTimeField(initial=timezone.now().isoformat(), widget=forms.HiddenInput),
    }


def _seat_bot(match: Match, answers: Answers) -> Outcome:
    interventions.put_bot_in_seat(match_id=match.pk, seat=answers["seat"])
    return Outcome(f"Put a bot in seat {answers['seat']}.")


def _which_seat(match: Match | None) -> dict[str, forms.Field]:
    assert match is not None
    people = [seat for seat in match.seats.all() if seat.player and seat.status == "joined"]
    choices = [(seat.number, f"Seat {seat.number}: {seat.player}") for seat in people]
    return {"seat": forms.TypedChoiceField(choices=choices, coerce=int, widget=forms.RadioSelect)}


def _cancel(match: Match, answers: Answers) -> Outcome:
    interventions.cancel_match(match_id=match.pk)
    return Outcome("Cancelled the match.")


def _verify(match: Match, answers: Answers) -> Outcome:
    whole = _read(match)
    try:
        exports.check_by_replay(whole)
    except fairplay.Mismatch as mismatch:
        # What differs may be a hand, and this text goes into the log.
        secret = whole.is_open and mismatch.version is not None
        return Outcome(f"The replay differs: {f'entry {mismatch.version}' if secret else mismatch}.", "failed")
    return Outcome(f"Verified by replay: {words.counted(whole.version, 'step')} from the seed give the stored table.")


def _export(match: Match, answers: Answers) -> Outcome:
    headers = {"Content-Disposition": f'attachment; filename="uno13-{match.pk}.json"'}
    body = fairplay.as_file(exports.export_of(_read(match)))
    return Outcome("Exported the match.", download=HttpResponse(body, "application/json", headers=headers))


OPERATIONS = (
    Operation[Match](
        name="force-timeout",
        label="Force the timeout",
        explanation="The turn passes as if its time had run out, and counts towards the player's absence.",
        permission="games.force_timeout",
        run=_force_timeout,
        obstacle=_unless_running,
        questions=_which_turn,
    ),
    Operation[Match](
        name="extend",
        label="Extend the deadline",
        explanation="The seat on turn gets more time. A deadline that has already passed counts from now.",
        permission="games.extend_deadline",
        run=_extend,
        obstacle=lambda match, operator: None if match.deadline else "No clock is running in this match.",
        questions=_how_long,
        for_many=True,
    ),
    Operation[Match](
        name="seat-bot",
        label="Put a bot in a seat",
        explanation="A bot plays on until the player takes the seat back. With nobody left, the match is abandoned.",
        permission="games.seat_bot",
        run=_seat_bot,
        obstacle=_unless_running,
        questions=_which_seat,
    ),
    Operation[Match](
        name="verify",
        label="Verify by replay",
        explanation="Replays the whole log from the seed, and compares it with what is stored. Nothing changes.",
        permission="games.verify_match",
        run=_verify,
        for_many=True,
        writes=False,
    ),
    Operation[Match](
        name="export",
        label="Export",
        explanation="Downloads the whole match, with its seed and every hand, as the file that “uno13 verify” checks.",
        permission="games.export_match",
        run=_export,
        obstacle=lambda match, operator: "Only a match that has ended can be exported." if match.is_open else None,
        writes=False,
    ),
    Operation[Match](
        name="cancel",
        label="Cancel the match",
        explanation="The match ends for good, with no winner and no change of ratings. Its history stays.",
        permission="games.cancel_match",
        run=_cancel,
        obstacle=lambda match, operator: None if match.is_open else "The match has already ended.",
        for_many=True,
        drastic=True,
    ),
)
