import unicodedata
import uuid
from typing import Any, ClassVar, Literal, get_args

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.utils import timezone

from players import lookalikes, names
from players.availability import Availability
from players.models.fields import CodePointField

InvitationsFrom = Literal["anyone", "friends", "nobody"]
INVITATIONS_FROM: tuple[InvitationsFrom, ...] = get_args(InvitationsFrom)


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username_key=names.username_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(**fields)
        player.set_username(username)
        if player.has_twin():
            raise ValidationError(f"The username {username} looks like one that is taken.")
        player.set_password(password)
        player.save(force_insert=True, using=self._db)
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(username, password, **fields, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """A person: registered, a guest (no username), or deleted and so anonymous."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(
        max_length=names.MAX_USERNAME, null=True, unique=True, validators=[names.validate_username]
    )
    # Folding case can turn one character into three.
    username_key = models.CharField(max_length=3 * names.MAX_USERNAME, null=True, unique=True, editable=False)
    username_look = models.CharField(max_length=32, null=True, editable=False)
    username_folded_look = models.CharField(max_length=32, null=True, editable=False)
    twin_number = models.PositiveIntegerField(
        default=0, editable=False, help_text="Above 0 for a name that already had a twin when twins were first refused."
    )
    display_name = models.CharField(max_length=names.MAX_DISPLAY_NAME, blank=True)
    # Not unique: refusing an address would tell a stranger who has an account.
    email = models.EmailField(blank=True, default="")
    email_confirmed = models.BooleanField(default=False)
    mail_turned_off = models.BooleanField(default=False, help_text="So that confirming an address leaves it off.")
    language = models.CharField(max_length=8, blank=True, default="", help_text="Empty follows Accept-Language.")
    time_zone = models.CharField(max_length=64, default="UTC")
    default_orders = models.JSONField(default=dict, blank=True)
    invitations = models.CharField(
        max_length=7, choices=[(each, each) for each in INVITATIONS_FROM], default="anyone", db_default="anyone"
    )
    has_channels = models.BooleanField(default=False, help_text="Spares a move the search for notice channels.")

    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    suspended = models.BooleanField(default=False)
    muted_until = models.DateTimeField(null=True, blank=True)
    is_staff = models.BooleanField(default=False)
    is_sandbox = models.BooleanField(default=False)

    quiet_start = models.TimeField(null=True, blank=True)
    quiet_end = models.TimeField(null=True, blank=True)
    quiet_from = models.DateTimeField(null=True, blank=True, help_text="Quiet hours stop no clock before this.")
    vacation_start = models.DateTimeField(null=True, blank=True)
    vacation_end = models.DateTimeField(null=True, blank=True)

    rating_mu = models.FloatField(default=25.0)
    rating_sigma = models.FloatField(default=25.0 / 3)
    rating = models.IntegerField(null=True, blank=True)
    rated_matches = models.PositiveIntegerField(default=0)
    on_leaderboard = models.BooleanField(default=False, help_text="Has played enough rated matches to be listed.")

    revision = models.PositiveIntegerField(default=0, help_text="Counts the changes that open matches must follow.")
    matches_stale = models.BooleanField(default=False, help_text="Some open match has yet to follow the last one.")

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        permissions = (
            ("suspend_player", "Can suspend and reinstate a player"),
            ("reset_player", "Can make a link that resets a player's password"),
        )
        indexes = (
            models.Index(fields=["-rating", "id"], condition=Q(on_leaderboard=True), name="player_leaderboard"),
            models.Index(fields=["id"], condition=Q(matches_stale=True), name="player_matches_stale"),
            models.Index(fields=["created_at"], name="player_created"),
            models.Index(Lower("email"), name="player_email"),
        )
        constraints = (
            models.UniqueConstraint(fields=["username_look", "twin_number"], name="player_username_look"),
            models.UniqueConstraint(fields=["username_folded_look", "twin_number"], name="player_username_folded_look"),
            models.CheckConstraint(
                condition=Q(username__isnull=True, username_key__isnull=True)
                | Q(username__isnull=False, username_key__isnull=False),
                name="player_username_has_key",
            ),
            models.CheckConstraint(condition=Q(email_confirmed=False) | ~Q(email=""), name="player_confirmed_an_email"),
            models.CheckConstraint(
                condition=Q(deleted_at__isnull=True) | Q(username__isnull=True, display_name="", email=""),
                name="player_deleted_is_anonymous",
            ),
            models.CheckConstraint(
                condition=Q(quiet_start__isnull=True, quiet_end__isnull=True)
                | Q(quiet_start__isnull=False, quiet_end__isnull=False),
                name="player_quiet_hours_have_both_ends",
            ),
            models.CheckConstraint(
                condition=Q(vacation_start__isnull=True, vacation_end__isnull=True)
                | Q(vacation_start__isnull=False, vacation_end__isnull=False, vacation_end__gte=F("vacation_start")),
                name="player_vacation_runs_forward",
            ),
        )

    def __str__(self) -> str:
        return self.username or self.display_name or "deleted player"

    def save(self, **options: Any) -> None:
        """Keeps the index that searches read in step with the names, however they come to change."""
        is_new, fields = self._state.adding, options.get("update_fields")
        super().save(**options)
        if fields is None or not {"username", "display_name"}.isdisjoint(fields):
            if not is_new:
                self.name_words.all().delete()
            words = names.search_words(self.username, self.display_name) if self.username else ()
            NameWord.objects.using(self._state.db).bulk_create(NameWord(player=self, word=word) for word in words)

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_guest(self) -> bool:
        return self.username is None and self.deleted_at is None

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not self.suspended and self.deleted_at is None

    @property
    def availability(self) -> Availability:
        return Availability(
            time_zone=self.time_zone,
            quiet_start=self.quiet_start,
            quiet_end=self.quiet_end,
            quiet_from=self.quiet_from,
            vacation_start=self.vacation_start,
            vacation_end=self.vacation_end,
        )

    def set_username(self, typed: str) -> None:
        """A display name that was never chosen follows the username."""
        follows = self.display_name in ("", self.username)
        self.username, self.username_key = names.tidy_username(typed), names.username_key(typed)
        looks = lookalikes.looks_of(typed)
        if looks.shown != self.username_look and looks.folded != self.username_folded_look:
            self.twin_number = 0
        self.username_look, self.username_folded_look = looks
        if follows:
            self.display_name = self.username

    def has_twin(self) -> bool:
        """Whether somebody else's username looks like this one, unless the two have been let be."""
        others = Player.objects.exclude(id=self.id)
        alike = Q(username_look=self.username_look) | Q(username_folded_look=self.username_folded_look)
        mine = Player.objects.filter(
            id=self.id, username_look=self.username_look, username_folded_look=self.username_folded_look
        )
        return others.filter(alike).exists() and not mine.exists()

    # Keyboards differ in whether they send "ā" as one character or two.
    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and unicodedata.normalize("NFKC", raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(raw_password and unicodedata.normalize("NFKC", raw_password))


class NameWord(models.Model):
    """What a search for a registered player can begin with: the username, and the display name from each word on."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="name_words")
    word = CodePointField(max_length=names.MAX_SEARCH_WORD)

    class Meta:
        indexes = (models.Index(fields=["word", "player"], name="name_word_in_order"),)
        default_permissions = ()

    def __str__(self) -> str:
        return self.word
