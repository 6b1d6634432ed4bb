"""A project's course: the latest stage, budget and deadline that its notices add up to."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any

from scrapy_bodyx.storage.columns import COURSE, OPEN_DAYS
from scrapy_bodyx.storage.ties import Project, StoredNotice

_CLOSING = ("candidates", "award", "contract", "cancelled")


@dataclass(slots=True)
class _Round:
    """From a call to its end. A project that is put out to tender again has another."""

    day: date  # of the latest call or change
    stage: str | None = None
    budget: float | None = None
    deadline: datetime | None = None
    doubt: str | None = None
    stated: set[float | date] = field(default_factory=set)  # every budget and last day so far

    def is_over_before(self, notice: StoredNotice) -> bool:
        """Whether the notice opens the tender again. A late repost of the call does not."""
        if self.stage not in _CLOSING or (
            notice.deadline and notice.deadline.date() in self.stated
        ):
            return False
        resumes = self.stage == "cancelled" and notice.stage == "change" and notice.deadline
        return notice.stage == "call" or bool(resumes)

    def take(self, notice: StoredNotice) -> None:
        if notice.stage in _CLOSING:
            self.stage = "contract" if self.stage == "contract" else notice.stage
        elif notice.stage in ("call", "change") and self.stage not in _CLOSING:
            self._take_terms(notice)
        self.stage = self.stage or notice.stage
        self.budget = self.budget or notice.budget

    def take_for_some_lots(self, notice: StoredNotice) -> None:
        """The other lots go on as they were, so this can only keep the tender open for longer."""
        self.doubt = "lots"
        if notice.deadline and self.deadline:
            self.deadline = max(notice.deadline, self.deadline)

    def _take_terms(self, notice: StoredNotice) -> None:
        """A call that repeats earlier terms is a repost, and does not undo a change."""
        overrules = notice.stage == "change" or notice.amended is not None
        last_day = notice.deadline and notice.deadline.date()
        if notice.budget and (overrules or notice.budget not in self.stated):
            self.budget = notice.budget
        if notice.deadline and (overrules or self._is_news(notice.deadline)):
            self.deadline = notice.deadline
        elif not notice.deadline and (notice.postpones or self._is_called_again_by(notice)):
            self.deadline = None
        self.stage = "change" if self.stage == "change" else notice.stage
        self.day = notice.day
        self.stated.update(term for term in (notice.budget, last_day) if term)

    def _is_called_again_by(self, notice: StoredNotice) -> bool:
        """A call that comes after the deadline has another, though that could not be read."""
        return notice.stage == "call" and bool(self.deadline and self.deadline.date() < notice.day)

    def _is_news(self, deadline: datetime) -> bool:
        undoes_a_change = self.stage == "change" and self.deadline and deadline < self.deadline
        return not (undoes_a_change or deadline.date() in self.stated)

    @property
    def open_until(self) -> datetime | None:
        if self.stage not in ("call", "change") and self.doubt != "untied":
            return None
        assumed = min(self.day, date.max - timedelta(OPEN_DAYS)) + timedelta(OPEN_DAYS)
        return self.deadline or datetime.combine(assumed, time(23, 59, 59))


def states_of(project: Project) -> dict[str, dict[str, Any]]:
    """For each notice's key, the values of its row's state columns."""
    first, notices = project[0], _in_order(project)
    current = _Round(notices[0].day)
    rounds: dict[str, _Round] = {}  # by a notice's copy key, so that a repost says nothing new
    for notice in notices:
        if (key := notice.copy_key or notice.key) in rounds:
            continue
        if notice.lots and first.stage == "call" and not first.lots:
            current.take_for_some_lots(notice)
        else:
            if current.is_over_before(notice):
                current = _Round(notice.day, budget=current.budget)
            current.take(notice)
        rounds[key] = current
    was_a_call = first.stage == "call" or any(notice.amended for notice in project)
    if current.stage in ("change", "cancelled") and not was_a_call:
        current.doubt = "untied"
    return {n.key: _columns(first.key, rounds[n.copy_key or n.key]) for n in project}


def _in_order(project: Project) -> list[StoredNotice]:
    """Within a day, by stage. But a second call follows the cancellation of the first."""
    cancelled_on = {notice.day for notice in project if notice.stage == "cancelled"}
    last_days = [n.deadline.date() for n in project if n.stage == "call" and n.deadline]
    first_last_day = min(last_days, default=date.max)

    def place(notice: StoredNotice) -> tuple[Any, ...]:
        if notice.amended:
            return max(notice.day, notice.amended.date()), len(COURSE), "", notice.amended
        step = COURSE.index(notice.stage) if notice.stage in COURSE else 0
        if notice.stage == "call" and notice.day in cancelled_on and notice.deadline:
            step = len(COURSE) if notice.deadline.date() > first_last_day else step
        return notice.day, step, notice.published, notice.first_seen

    return sorted(project, key=place)


def _columns(project_id: str, state: _Round) -> dict[str, Any]:
    return {
        "project_id": project_id,
        "latest_stage": state.stage,
        "latest_budget": state.budget,
        "latest_deadline": state.deadline,
        "open_until": state.open_until,
        "doubt": state.doubt,
    }
