"""Collects the workspace status and the notices that need attention."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.pipeline_steps import CRAWL
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.reports.run_log import START_STEP, StepResult, read_last_runs
from caribcheck.reports.status.formatting import format_age, format_unpushed
from caribcheck.reports.status.health import BROKEN, OFF, SourceHealth, read_source_health
from caribcheck.reports.status.history import History, PromotionDecision, Release
from caribcheck.storage.git_push import PushStatus, get_push_status
from caribcheck.storage.model_tags import get_current_model_tag

T = TypeVar("T")
# The crawl is daily, and even a small outlet publishes every week.
_MAX_CRAWL_AGE, _MAX_CORPUS_AGE = timedelta(days=2), timedelta(days=7)
_MAX_SOURCE_NOTICES = 3


@dataclass(frozen=True)
class Notice:
    kind: str
    message: str


@dataclass(frozen=True)
class WorkspaceStatus:
    workspace: str
    attention: list[Notice]
    history: History
    model: str | None
    sources: list[SourceHealth]
    steps: dict[str, StepResult]
    git: PushStatus | None

    @classmethod
    def from_workspace(cls, workspace: Workspace) -> "WorkspaceStatus":
        """Reads the status. A part that is corrupt or unreadable becomes a notice instead of an exception."""
        read_errors = []

        def read_section(section_name: str, reader: Callable[[Workspace], T], default_value: T) -> T:
            try:
                return reader(workspace)
            except (CaribcheckError, OSError, ValueError, LookupError, TypeError) as error:
                cause = " ".join(str(error).split())
                read_errors.append(Notice("unreadable", f"The {section_name} cannot be read: {cause}"))
                return default_value

        history = read_section("history", History.from_workspace, History([], [], False))
        model = read_section("current model", get_current_model_tag, None)
        sources: list[SourceHealth] = read_section("sources", read_source_health, [])
        steps: dict[str, StepResult] = read_section("run log", read_last_runs, {})
        push_status = read_section("Git remote's state", get_push_status, None)
        dataset_notices: list[Notice] = read_section("data sets' statistics", _check_datasets, [])
        notices = [*_check_steps(steps, sources), *read_errors, *dataset_notices]
        if push_status and push_status.unpushed:
            notices.append(Notice("unpushed", f"{format_unpushed(push_status)}. Retry with `caribcheck push`"))
        notices += [*_check_sources(sources), *_check_corpus_age(history)]
        return cls(str(workspace.root), notices, history, model, sources, steps, push_status)

    @property
    def release(self) -> Release | None:
        return self.history.releases[-1] if self.history.releases else None

    @property
    def promotion(self) -> PromotionDecision | None:
        """The decision that promoted the current model."""
        decisions = reversed(self.history.decisions)
        return next((decision for decision in decisions if decision.tag and decision.tag == self.model), None)

    @property
    def candidate_message(self) -> str | None:
        """Why the latest candidate is not the current model, or None if it is."""
        if not self.history.decisions or (last_decision := self.history.decisions[-1]) is self.promotion:
            return None
        if last_decision.tag:
            return f"Rolled back from {last_decision.tag}"
        return f"The candidate for {last_decision.corpus} was rejected: {last_decision.why_not}"

    @property
    def last_step(self) -> str | None:
        """The most recent step. Timestamps have one-second resolution, so ties are broken by pipeline order."""
        sort_keys = {step: (run.state == "running", run.started, run.state != "ok") for step, run in self.steps.items()}
        return max(reversed(sort_keys), key=sort_keys.__getitem__, default=None)

    @property
    def last_run_message(self) -> str:
        return _describe_outcome(self.last_step, self.steps[self.last_step]) if self.last_step else "none is recorded"

    @property
    def repairs(self) -> list[str]:
        return [repair for outcome in self.steps.values() for repair in outcome.repairs]

    def as_json(self) -> dict[str, Any]:
        fields = asdict(self)
        history = fields.pop("history")
        fields |= {"steps": {step: outcome._asdict() for step, outcome in self.steps.items()}}
        fields |= {"git": self.git and self.git._asdict(), "version": self.release and self.release.tag, **history}
        return json.loads(json.dumps(fields, default=datetime.isoformat))


def _describe_outcome(step: str, outcome: StepResult) -> str:
    step_label = "its preparations" if step == START_STEP else f"`{step}`"
    age = format_age(datetime.fromisoformat(outcome.ended or outcome.started))
    return {
        "running": f"is in {step_label}, which began {age}",
        "killed": f"was killed in {step_label}, which began {age}",
        "failed": f"failed in {step_label} {age}",
        "ok": f"finished {step_label} {age}",
    }[outcome.state]


def _check_steps(steps: dict[str, StepResult], sources: list[SourceHealth]) -> Iterator[Notice]:
    crawl_times = [source.last_crawl for source in sources if source.last_crawl and source.state != OFF]
    for step, outcome in steps.items():
        end_time = datetime.fromisoformat(outcome.ended or outcome.started)
        # Airflow crawls each source separately, which does not update the run log's crawl entry.
        if step == CRAWL and crawl_times and min(crawl_times) > end_time:
            continue
        if outcome.state in ("failed", "killed"):
            cause = f": {outcome.cause}" if outcome.cause else ""
            yield Notice("run", f"A run {_describe_outcome(step, outcome)}{cause}")


def _check_datasets(workspace: Workspace) -> list[Notice]:
    stats = StageStats.load_json(workspace.get_stage_dir("datasets")) or StageStats()
    return [Notice("dataset", warning[0].upper() + warning[1:]) for warning in stats.warnings]


def _check_sources(sources: list[SourceHealth]) -> Iterator[Notice]:
    failed_crawls, failed_canaries = {}, {}
    for source in sources:
        if source.state == BROKEN:
            failed_crawls[source.name] = f"is broken: {source.problems[0]}"
        elif source.canary and source.fails_canary:
            failed_canaries[source.name] = f"failed the canary: {'; '.join(source.canary.problems)}"
    yield from _limit_notices("source", failed_crawls)
    yield from _limit_notices("canary", failed_canaries)
    crawl_times = {source.name: source.last_crawl for source in sources if source.last_crawl and source.state != OFF}
    stale_times = {name: time for name, time in crawl_times.items() if datetime.now(UTC) - time > _MAX_CRAWL_AGE}
    if stale_times and stale_times == crawl_times:
        yield Notice("crawl", f"The last crawl was {format_age(max(stale_times.values()))}")
    else:
        # A killed crawl writes no report.
        messages = {name: f"last finished a crawl {format_age(time)}" for name, time in stale_times.items()}
        yield from _limit_notices("crawl", messages)


def _limit_notices(kind: str, messages: dict[str, str]) -> Iterator[Notice]:
    """Yields the first few `messages` and a count of the rest, because a network outage affects every source."""
    yield from (Notice(kind, f"The source {name} {messages[name]}") for name in list(messages)[:_MAX_SOURCE_NOTICES])
    if remaining_names := list(messages)[_MAX_SOURCE_NOTICES:]:
        yield Notice(kind, f"The same applies to {len(remaining_names)} more: see the table of sources")


def _check_corpus_age(history: History) -> Iterator[Notice]:
    if history.releases and datetime.now(UTC) - (release := history.releases[-1]).time > _MAX_CORPUS_AGE:
        yield Notice("stale", f"The corpus is stale: {release.tag} was released {format_age(release.time)}")
