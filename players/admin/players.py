"""Players in the admin. Staff read, suspend and reset; a superuser also decides who is staff, with which rights."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as _stock_groups  # noqa: F401 (registers Group, which is replaced below)
from django.contrib.auth.models import Group
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from players.accounts import lifecycle, links
from players.admin.moderation import MUTE, RESET_NAME, UNMUTE, out_of_reach
from players.admin.searching import by_name
from players.models import Player
from uno13_api.adminkit import audit, filters, markup, rights, searching
from uno13_api.adminkit.operations import Answers, Operation, Outcome
from uno13_api.adminkit.records import RecordAdmin
from uno13_api.adminkit.users import User

RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")


def _suspend(player: Player, answers: Answers) -> Outcome:
    lifecycle.set_suspended(player, True)
    return Outcome("Suspended the player.")


def _reinstate(player: Player, answers: Answers) -> Outcome:
    lifecycle.set_suspended(player, False)
    return Outcome("Reinstated the player.")


def _make_reset_link(player: Player, answers: Answers) -> Outcome:
    return Outcome("Made a link that resets the password.", secret=links.reset_url(player))


def _cannot_reset(player: Player, operator: User) -> str | None:
    if player.is_guest:
        return "A guest has no password."
    return "Reinstate the player first." if player.suspended else out_of_reach(player, operator)


RESET = Operation[Player](
    name="reset",
    label="Make a reset link",
    explanation=(
        "Whoever opens the link within 2 hours can choose the account's password, once, which signs all its devices "
        "out. Be sure that you are giving it to the account's owner."
    ),
    permission="players.reset_player",
    run=_make_reset_link,
    obstacle=_cannot_reset,
    drastic=True,
)
SUSPEND = Operation[Player](
    name="suspend",
    label="Suspend",
    explanation=(
        "The player cannot sign in, move or get notices until reinstated. Their turns time out as usual. They leave "
        "the matches that have not started, and those that they host are cancelled, as are their waiting tournaments."
    ),
    permission="players.suspend_player",
    run=_suspend,
    obstacle=lambda player, operator: "Already suspended." if player.suspended else out_of_reach(player, operator),
    for_many=True,
    drastic=True,
)
REINSTATE = Operation[Player](
    name="reinstate",
    label="Reinstate",
    explanation="The player can sign in again, and their devices work as before.",
    permission="players.suspend_player",
    run=_reinstate,
    obstacle=lambda player, operator: out_of_reach(player, operator) if player.suspended else "Not suspended.",
    for_many=True,
)


@admin.register(Player)
class PlayerAdmin(RecordAdmin[Player]):
    operations = (SUSPEND, REINSTATE, MUTE, UNMUTE, RESET_NAME, RESET)
    change_form_template = "admin/players/player/change_form.html"  # from `games`, with links to the player's matches
    list_display = ("player", "display_name", "standing", "email", "rating", "joined")
    list_filter = (
        filters.one_of(
            "kind",
            {
                "registered": Q(username__isnull=False),
                "guest": Q(username=None, deleted_at=None),
                "staff": Q(is_staff=True),
                "suspended": Q(suspended=True),
                "muted": lambda: Q(muted_until__gt=timezone.now()),
                "deleted": Q(deleted_at__isnull=False),
            },
        ),
        filters.recent("joined", "created_at"),
    )
    search_help_text = "Part of a name or an email address, or an id."

    def search(self, request: HttpRequest, term: str) -> Q:
        return searching.by_id(term) | by_name(term) | searching.holding(term, "email")

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Not one's own rights, so that the last superuser cannot lock everybody out."""
        operator = audit.operator(request)
        return operator.is_superuser and obj is not None and obj.username is not None and obj != operator

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        account = (
            "id",
            "username",
            "display_name",
            "standing",
            "email",
            "email_confirmed",
            "joined",
            "devices",
            "signs_in_with",
            "invited_by",
        )
        play = (
            "rating",
            "rated_matches",
            "language",
            "time_zone",
            "invitations",
            "quiet_hours",
            "vacation",
            "notice_channels",
        )
        fieldsets = [("Account", {"fields": account}), ("Play", {"fields": play})]
        return [*fieldsets, ("Staff rights", {"fields": RIGHTS})] if obj and obj.username else fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return [name for _, part in self.get_fieldsets(request, obj) for name in part["fields"] if name not in RIGHTS]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "user_permissions":
            return rights.PermissionsField(self.admin_site)
        return db_field.formfield(widget=forms.CheckboxSelectMultiple if db_field.name == "groups" else None)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # The rest of the row may have changed since it was read: a rating, a vacation.
        obj.save(update_fields=["is_staff", "is_superuser"])

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        return rights.describe_changes(form)

    def log_change(self, request: HttpRequest, obj: Player, message: Any) -> LogEntry:
        return audit.write(request, obj, message)

    def player(self, player: Player) -> str:
        return markup.name(player)

    def standing(self, player: Player) -> str:
        badges = [markup.badge("deleted" if player.deleted_at else "guest" if player.is_guest else "registered")]
        if player.is_sandbox:
            badges.append(markup.badge("sandbox"))
        if player.is_staff:
            badges.append(markup.badge("superuser" if player.is_superuser else "staff", "good"))
        if player.suspended:
            badges.append(markup.badge("suspended", "bad"))
        if player.is_muted:
            badges += [markup.badge("muted", "warn"), markup.joined(["ending", markup.from_now(player.muted_until)])]
        return markup.joined(badges)

    def joined(self, player: Player) -> str:
        return markup.moment(player.created_at)

    def quiet_hours(self, player: Player) -> str:
        return f"{player.quiet_start:%H:%M} to {player.quiet_end:%H:%M}" if player.quiet_start else "None"

    def vacation(self, player: Player) -> str:
        away = player.vacation_end and player.vacation_end > timezone.now()
        return markup.joined(["Until", markup.moment(player.vacation_end)]) if away else "None now"

    def signs_in_with(self, player: Player) -> str:
        password = ["a password"] if player.has_usable_password() else []
        return ", ".join([*password, *player.identities.values_list("provider", flat=True)]) or "Only its token"

    def invited_by(self, player: Player) -> str:
        link = player.joined_by.select_related("inviter").first()
        return markup.name(link.inviter) if link else "Nobody"

    def devices(self, player: Player) -> str:
        return f"{player.tokens.count()} signed in"

    def notice_channels(self, player: Player) -> str:
        """Without their addresses and secrets, with which anybody could send to the player."""
        channels = player.channels.order_by("created_at").values_list("type", "enabled", "last_error")
        lines = [f"{kind}: {'on' if enabled else 'off'}. {error}" for kind, enabled, error in channels]
        return "\n".join(lines) or "None"


admin.site.unregister(Group)
admin.site.register(Group, rights.GroupAdmin)
