from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.admin import names, searching, trouble
from games.models import Notice
from games.models.notices import OPERATOR
from games.notices import delivery
from players.models import NOTICE_KINDS, ChannelType
from uno13_api.adminkit import filters, markup
from uno13_api.adminkit.operations import Answers, Operation, Outcome
from uno13_api.adminkit.records import RecordAdmin
from uno13_api.adminkit.searching import by_id
from uno13_api.adminkit.users import User

_TONES: dict[str, markup.Tone] = {"sent": "good", "failed": "bad"}


def _retry(notice: Notice, answers: Answers) -> Outcome:
    delivery.retry(notice)
    return Outcome("Queued the notice again.")


def _unless_undelivered(notice: Notice, operator: User) -> str | None:
    if notice.status == "sent":
        return "The notice has been delivered."
    return "The notice is on its way." if notice.status == "pending" and not notice.last_error else None


RETRY = Operation[Notice](
    name="retry",
    label="Retry",
    explanation="The notice is sent now, under the same id. One that is no longer true is dropped instead.",
    permission="games.retry_notice",
    run=_retry,
    obstacle=_unless_undelivered,
    for_many=True,
)


@admin.register(Notice)
class NoticeAdmin(RecordAdmin[Notice]):
    operations = (RETRY,)
    list_display = ("notice", "standing", "to", "about", "attempts", "last_error", "next_try", "created")
    list_filter = (
        filters.belonging_to("match", "match"),
        filters.belonging_to("player", "player"),
        filters.one_of("trouble", {"overdue": trouble.overdue_notice, "failing": trouble.FAILING_NOTICE}),
        filters.values_of("status", Notice.Status.values),
        filters.values_of("kind", NOTICE_KINDS),
        filters.values_of("medium", [*ChannelType.values, OPERATOR]),
    )
    search_help_text = "A notice's or a match's id, or a player's name or id."
    fields = ("id", "kind", "medium", "standing", "to", "about", "attempts", "last_error", "next_try", "created")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return Notice.objects.prefetch_related("player")

    def search(self, request: HttpRequest, term: str) -> Q:
        return by_id(term) | by_id(term, "match__id") | Q(player__in=searching.players_for(request, term))

    def describe(self, record: Notice) -> str:
        return format_html("{} to {} {}", record, markup.name(record.player), self.standing(record))

    def notice(self, notice: Notice) -> str:
        return str(notice)

    @admin.display(description="status")
    def standing(self, notice: Notice) -> str:
        if notice.status == "pending" and notice.last_error:
            return markup.badge("retrying", "warn")
        return markup.badge(notice.status, _TONES.get(notice.status, "plain"))

    def to(self, notice: Notice) -> str:
        return markup.player_link(notice.player)

    def about(self, notice: Notice) -> str:
        return names.match_link(notice.match_id, f"?at={notice.version}") if notice.match_id else "–"

    def next_try(self, notice: Notice) -> str:
        return markup.from_now(notice.due_at)

    def created(self, notice: Notice) -> str:
        return markup.moment(notice.created_at)
