"""The queue of reports: oldest first, each with its evidence and what can be done about it."""

from dataclasses import replace
from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from games.admin import names, searching
from games.chat.evidence import in_english
from games.models import Message
from players.admin import moderation
from players.admin.players import SUSPEND
from players.models import REPORT_REASONS, Player, Report
from players.social import reports
from uno13_api.adminkit import audit, filters, markup
from uno13_api.adminkit.operations import Answers, Operation, Outcome
from uno13_api.adminkit.records import RecordAdmin
from uno13_api.adminkit.searching import by_id
from uno13_api.adminkit.users import User

ON_THE_FRONT_PAGE = 10
CONTEXT = 30  # messages


def _unless_open(report: Report, operator: User) -> str | None:
    return None if report.status == "open" else "The report is closed."


def _dismiss(report: Report, answers: Answers) -> Outcome:
    reports.close(report, Report.Status.DISMISSED)
    return Outcome("Dismissed the report.")


def _closing(sanction: Operation[Player], status: str) -> Operation[Report]:
    """The operation on the reported player, which also closes the report."""

    def run(report: Report, answers: Answers) -> Outcome:
        reports.close(report, status)
        outcome = sanction.run(report.player, answers)
        # The line is logged under the report, so it has to say whom it was about.
        return outcome._replace(text=f"{outcome.text} The report was about {audit.title_of(report.player)}.")

    return replace(
        DISMISS,
        name=sanction.name,
        label=sanction.label,
        explanation=f"{sanction.explanation} The report is closed.",
        permission=sanction.permission,
        run=run,
        obstacle=lambda report, operator: _unless_open(report, operator) or sanction.obstacle(report.player, operator),
        questions=lambda report: sanction.questions(report.player if report else None),
        for_many=False,
        drastic=sanction.drastic,
    )


DISMISS = Operation[Report](
    name="dismiss",
    label="Dismiss",
    explanation="The report is closed, and nothing happens to the player.",
    permission=moderation.PERMISSION,
    run=_dismiss,
    obstacle=_unless_open,
    for_many=True,
)


@admin.register(Report)
class ReportAdmin(RecordAdmin[Report]):
    operations = (
        DISMISS,
        _closing(moderation.MUTE, Report.Status.MUTED),
        _closing(moderation.RESET_NAME, Report.Status.NAME_RESET),
        _closing(SUSPEND, Report.Status.SUSPENDED),
    )
    list_display = ("report", "standing", "reason", "about", "by", "what_was_seen", "made")
    list_filter = (
        filters.belonging_to("player", "player"),
        filters.values_of("status", Report.Status.values),
        filters.values_of("reason", REPORT_REASONS),
    )
    search_help_text = "A report's id, or the reported player's name or id."
    fields = ("standing", "reason", "about", "record", "by", "made", "match", "what_was_seen", "the_chat_now")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.prefetch_related("player", "reporter")

    def search(self, request: HttpRequest, term: str) -> Q:
        return by_id(term) | Q(player__in=searching.players_for(request, term))

    def queue(self, request: HttpRequest) -> list[dict[str, Any]]:
        """For the front page."""
        if not audit.operator(request).has_perm("players.view_report"):
            return []
        oldest = self.get_queryset(request).filter(status="open").order_by("created_at")[:ON_THE_FRONT_PAGE]
        return [
            {
                "report": report,
                "opts": self.opts,
                "heading": self.describe(report),
                "by": self.by(report),
                "evidence": self.what_was_seen(report),
                "offered": self.offered(request, report),
            }
            for report in oldest
        ]

    def describe(self, record: Report) -> str:
        title = markup.link(markup.page_url("players_report", record.pk), record)
        return format_html("{} {} about {}", title, markup.badge(record.reason, "warn"), self.about(record))

    def report(self, report: Report) -> str:
        return str(report)

    @admin.display(description="status")
    def standing(self, report: Report) -> str:
        return markup.badge(report.status.replace("_", " "), "warn" if report.status == "open" else "plain")

    def about(self, report: Report) -> str:
        return names.in_full(report.player)

    def by(self, report: Report) -> str:
        return markup.player_link(report.reporter) if report.reporter else "a deleted player"

    def made(self, report: Report) -> str:
        return markup.moment(report.created_at)

    def match(self, report: Report) -> str:
        return names.match_link(report.match_id) if report.match_id else "–"

    @admin.display(description="reports about the player")
    def record(self, report: Report) -> str:
        counts = report.player.reports_met.values_list("status").annotate(Count("pk")).order_by("status")
        return ", ".join(f"{count} {status.replace('_', ' ')}" for status, count in counts)

    @admin.display(description="evidence")
    def what_was_seen(self, report: Report) -> str:
        kept = reports.evidence_of(report)
        lines = [("Name", f"{kept.display_name} (@{kept.username})" if kept.username else kept.display_name)]
        lines += [("Reported" if each.id == report.message_id else "Said", each.text) for each in kept.messages]
        return _lines([*lines, ("The reporter adds", report.text)] if report.text else lines)

    def the_chat_now(self, report: Report) -> str:
        """Only where the reporter was part of it: a spectator's report opens no chat."""
        if not reports.evidence_of(report).messages:
            return "–"
        said = Message.objects.filter(match=report.match_id).select_related("player")
        if report.message_id:
            later = said.filter(number__gt=report.message_id).order_by("number").values_list("number", flat=True)
            said = said.filter(number__lte=max(later[: CONTEXT // 3], default=report.message_id))
        return _lines([(each.player, in_english(each)) for each in said.order_by("-number")[:CONTEXT]][::-1]) or "–"


def _lines(lines: list[tuple[Any, str]]) -> str:
    return format_html_join("", '<div class="quote"><b><bdi>{}</bdi>:</b> <bdi>{}</bdi></div>', lines)
