"""What a moderator can do to a player, from the player's page or from a report."""

from datetime import timedelta

from django import forms

from players.accounts import sanctions
from players.models import Player
from uno13_api.adminkit import markup
from uno13_api.adminkit.operations import Answers, Operation, Outcome
from uno13_api.adminkit.users import User

PERMISSION = "players.handle_report"


def out_of_reach(player: Player, operator: User) -> str | None:
    if player.deleted_at:
        return "The account is deleted."
    if player == operator:
        return "You cannot do this to yourself."
    if (player.is_staff or player.is_superuser) and not operator.is_superuser:
        return "Only a superuser can do this to staff."
    return None


def _mute(player: Player, answers: Answers) -> Outcome:
    sanctions.mute(player, timedelta(hours=answers["hours"]))
    return Outcome(f"Muted the player for {markup.duration(answers['hours'] * 3600)}.")


def _unmute(player: Player, answers: Answers) -> Outcome:
    sanctions.mute(player, None)
    return Outcome("Unmuted the player.")


def _reset_name(player: Player, answers: Answers) -> Outcome:
    sanctions.reset_name(player, username_too=answers.get("username_too", False))
    return Outcome("Reset the player's names." if answers.get("username_too") else "Reset the display name.")


def _which_names(player: Player | None) -> dict[str, forms.Field]:
    if player and player.is_guest:
        return {}
    about = "They stay signed in, see the new one in their settings, and need it or a confirmed address to sign in."
    return {"username_too": forms.BooleanField(required=False, label="The username too", help_text=about)}


MUTE = Operation[Player](
    name="mute",
    label="Mute",
    explanation="The player can send no message or phrase for that long, and can still play.",
    permission=PERMISSION,
    run=_mute,
    obstacle=out_of_reach,
    questions=lambda player: {"hours": forms.IntegerField(min_value=1, max_value=24 * 365, initial=24)},
)
UNMUTE = Operation[Player](
    name="unmute",
    label="Unmute",
    explanation="The player can chat again at once.",
    permission=PERMISSION,
    run=_unmute,
    obstacle=lambda player, operator: out_of_reach(player, operator) if player.is_muted else "Not muted.",
)
RESET_NAME = Operation[Player](
    name="reset_name",
    label="Reset the name",
    explanation="The display name becomes “Player” and a number, everywhere. The player can choose another.",
    permission=PERMISSION,
    run=_reset_name,
    obstacle=out_of_reach,
    questions=_which_names,
    drastic=True,
)
