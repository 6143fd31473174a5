"""What an operator does to a record: permitted, confirmed, and logged together with the change."""

import logging
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from django import forms
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse

from uno13_api.adminkit import audit
from uno13_api.adminkit.users import User
from uno13_api.http.problems import Problem

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=Model)
Answers = Mapping[str, Any]


class Outcome(NamedTuple):
    text: str
    kind: Literal["done", "refused", "failed"] = "done"
    download: HttpResponse | None = None
    secret: str = ""  # shown once, and kept in no log, message or session


@dataclass(frozen=True, kw_only=True)
class Operation(Generic[M]):
    name: str
    label: str
    explanation: str
    permission: str
    run: Callable[[M, Answers], Outcome]
    # Why it is not on offer for this record. Services check again under their lock.
    obstacle: Callable[[M, User], str | None] = lambda record, operator: None
    # What the confirmation asks for. The record is None when many were selected.
    questions: Callable[[M | None], dict[str, forms.Field]] = lambda record: {}
    for_many: bool = False
    writes: bool = True
    drastic: bool = False

    def form(self, record: M | None, data: Mapping[str, Any] | None) -> forms.Form:
        form = forms.Form(data)
        form.fields.update(self.questions(record))
        form.fields["reason"] = forms.CharField(required=False, max_length=200, help_text="Optional; for the log.")
        return form

    def perform(self, request: HttpRequest, record: M, answers: Answers) -> Outcome:
        if obstacle := self.obstacle(record, audit.operator(request)):
            return Outcome(obstacle, "refused")
        try:
            # On SQLite every transaction takes the write lock, which a long replay must not hold.
            with transaction.atomic() if self.writes else nullcontext():
                return _logged(request, record, self.run(record, answers), answers)
        except Problem as problem:
            return Outcome(str(problem.detail), "refused")
        except Exception as error:
            # Failing records are what operators come for. Only the type is shown: the text can quote a hand.
            logger.exception("An operation of the admin failed", extra={"operation": self.name, "id": record.pk})
            text = f"“{self.label}” ran into {type(error).__qualname__}, and changed nothing."
            return _logged(request, record, Outcome(text, "failed"), answers)


def _logged(request: HttpRequest, record: Model, outcome: Outcome, answers: Answers) -> Outcome:
    prefix = f"{audit.FAILURE} " if outcome.kind == "failed" else ""
    reason = f" Reason: {answers['reason']}" if answers["reason"] else ""
    audit.write(request, record, f"{prefix}{outcome.text}{reason}")
    return outcome
