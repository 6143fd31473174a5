"""An operation on many records, in rounds short enough for one request each."""

import time
from collections import Counter
from dataclasses import asdict, dataclass, field

from django.contrib import messages
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest

from uno13_api.adminkit import audit
from uno13_api.adminkit.operations import Answers, M, Operation

ROUND_SECONDS = 3
ROUND_RECORDS = 1000
FAILURES_NAMED = 5


@dataclass
class Progress:
    """Carried from round to round in the page's form."""

    after: str | None = None
    done: int = 0
    failed: int = 0
    refusals: dict[str, int] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, signed: str | None) -> "Progress":
        return cls(**signing.loads(signed, salt=__name__)) if signed else cls()

    def signed(self) -> str:
        return signing.dumps(asdict(self), salt=__name__)

    @property
    def handled(self) -> int:
        return self.done + self.failed + sum(self.refusals.values())


def run_round(
    request: HttpRequest, operation: Operation[M], records: QuerySet[M], answers: Answers, progress: Progress
) -> bool:
    """Go on from where `progress` stands, in the order of ids. Returns whether all are handled."""
    stop_at = time.monotonic() + ROUND_SECONDS
    left = records.filter(pk__gt=progress.after) if progress.after else records
    batch = list(left.order_by("pk")[: ROUND_RECORDS + 1])
    refusals = Counter(progress.refusals)
    for record in batch[:ROUND_RECORDS]:
        outcome = operation.perform(request, record, answers)
        if outcome.kind == "done":
            progress.done += 1
        elif outcome.kind == "refused":
            refusals[outcome.text] += 1
        else:
            progress.failed += 1
            progress.failures = [*progress.failures, f"{audit.title_of(record)}: {outcome.text}"][:FAILURES_NAMED]
        progress.after = str(record.pk)
        if time.monotonic() >= stop_at:
            break
    progress.refusals = dict(refusals)
    return not batch or progress.after == str(batch[-1].pk)


def report(request: HttpRequest, operation: Operation[M], progress: Progress) -> None:
    level = messages.SUCCESS if progress.done else messages.WARNING
    messages.add_message(request, level, f"{operation.label}: done for {progress.done:,} of {progress.handled:,}.")
    for text, count in progress.refusals.items():
        messages.warning(request, f"Skipped {count:,}: {text}")
    for failure in progress.failures:
        messages.error(request, failure)
    if unnamed := progress.failed - len(progress.failures):
        messages.error(request, f"{unnamed:,} more failed. The staff log lists them.")
