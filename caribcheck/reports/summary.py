"""The end-of-run summary, built from the workspace's files."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from caribcheck.core.atomic_io import read_json
from caribcheck.core.pipeline_steps import PROMOTE, RELEASE
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import (
    CANDIDATE_CARD,
    CANDIDATE_MODEL,
    METRICS,
    MODEL_CARD,
    PROMOTION,
    REPORT,
    TRAINING_METADATA,
    Workspace,
)
from caribcheck.reports.status.formatting import format_unpushed
from caribcheck.reports.status.history import HOLDOUT_TITLES
from caribcheck.storage.git_push import PushStatus, get_push_status
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.storage.releases import read_latest_release

_SCORE_TITLES = {"f1": "F1", "kappa": "kappa", "pr_auc": "PR-AUC", "calibration_error": "calibration error"}
_RATE_TITLES = {"recall": "false", "false_alarms": "real"}
_NEWS_TITLES = {"unseen_outlets": "of held-out sources", "seen_outlets": "of sources trained on"}


@dataclass(frozen=True)
class RunSummary:
    seconds: Mapping[str, float | None]
    stage_stats: dict[str, StageStats]
    release: dict[str, Any]
    training: dict[str, Any]
    metrics: dict[str, Any]
    promotion: dict[str, Any]
    model: str | None
    report_path: str
    push_status: PushStatus

    @classmethod
    def from_workspace(cls, workspace: Workspace, seconds: Mapping[str, float | None]) -> "RunSummary":
        """Summarizes the steps that are keys of `seconds`. A value of None means that the step was up to date."""
        return cls(
            seconds=seconds,
            stage_stats=read_stage_stats(workspace, seconds),
            release=read_latest_release(workspace),
            training=read_json(workspace / CANDIDATE_MODEL / TRAINING_METADATA) if "train" in seconds else {},
            metrics=read_json(workspace / METRICS) if "evaluate" in seconds else {},
            promotion=read_json(workspace / PROMOTION) if PROMOTE in seconds else {},
            model=get_current_model_tag(workspace),
            report_path=str(workspace / REPORT),
            push_status=get_push_status(workspace),
        )

    @property
    def is_released(self) -> bool:
        return self.seconds.get(RELEASE) is not None

    def as_json(self) -> dict[str, Any]:
        steps = {
            step: stats.to_json() | {"ran": self.seconds[step] is not None} for step, stats in self.stage_stats.items()
        }
        versions = {"version": self.release.get("tag"), "released": self.is_released, "model": self.model}
        protocol_scores = {name: scores for name, scores in self.metrics.items() if name not in ("test", "validation")}
        scores = {"scores": self.metrics.get("test"), "yardstick": protocol_scores or None}
        push_fields = {"unpushed": self.push_status.unpushed, "push_error": self.push_status.error}
        return {"steps": steps, **versions, **scores, **push_fields, "report": self.report_path}

    def to_text(self) -> str:
        lines = [f"{'step':<10}{'in':>8}{'kept':>8}{'rejected':>10}{'time':>11}"]
        for step, stats in self.stage_stats.items():
            seconds = self.seconds[step]
            duration = "unchanged" if seconds is None else f"{seconds:.0f} s"
            rejected_count = stats.items_in - stats.kept
            lines.append(f"{step:<10}{stats.items_in:>8,}{stats.kept:>8,}{rejected_count:>10,}{duration:>11}")
            for heading, counts in (("rejected", stats.reasons), ("note", stats.notes)):
                if counts and seconds is not None:
                    message = f"{heading}: " + "; ".join(f"{count:,} {label}" for label, count in counts.items())
                    lines += textwrap.wrap(message, 116, initial_indent="    ", subsequent_indent="      ")
            lines += [f"    warning: {warning}" for warning in stats.warnings if seconds is not None]
        outcomes = [*self.iter_outcomes(), ("Report", self.report_path)]
        return "\n".join([*lines, "", *(f"{heading:<8}{line}" for heading, line in outcomes)])

    def iter_outcomes(self) -> Iterator[tuple[str, str]]:
        if release := self.release:
            state = "new" if self.is_released else "unchanged" if RELEASE in self.seconds else "the last release"
            row_counts = f"{release['corpus_rows']:,} rows, {release['pool_rows']:,} in the pool"
            yield "Corpus", f"{release['tag']} ({state}): {row_counts}"
            if reason := release.get("accepted_drift"):
                yield "", f"drift was accepted: {reason}"
        if self.push_status.unpushed:
            yield "Git", format_unpushed(self.push_status)
        if "skipped" in self.training:
            yield "Model", f"training was skipped: {self.training['skipped']}"
            return
        for index, line in enumerate(self._iter_score_lines()):
            yield "" if index else "Scores", line
        if (tag := self.promotion.get("tag")) and tag == self.model:
            yield "Model", f"{tag} ({'unchanged' if self.seconds[PROMOTE] is None else 'promoted'})"
        elif tag:
            yield "Model", f"{self.model} (rolled back from {tag})"
        elif self.promotion:
            suffix = f"; {self.model} stays" if self.model else ""
            yield "Model", f"not promoted: {self.promotion['why_not']}{suffix}"
        if "current" in self.promotion:
            yield "Card", MODEL_CARD if tag else CANDIDATE_CARD

    def _iter_score_lines(self) -> Iterator[str]:
        if self.metrics and self.release.get("sample"):
            yield "the sample is fictional, so these scores do not measure quality"
        for holdout, description in HOLDOUT_TITLES.items():
            if "skipped" in (result := self.metrics.get(holdout, {})):
                yield f"none on claims {description}: {result['skipped']}"
            elif result:
                yield f"on {result['n']:,} test claims {description}"
                for name in ("model", "surface_only"):
                    yield f"  {name.replace('_', ' '):<14}{_format_scores(result[name])}"
        news_results = self.metrics.get("caribbean_news", {})
        for name, result in news_results.items():
            if result["n"]:
                rates = f"{result['model']:.1%} (surface only {result['surface_only']:.1%})"
                yield f"false-positive rate on {result['n']:,} Caribbean headlines {_NEWS_TITLES[name]}: {rates}"
        if news_results and not any(result["n"] for result in news_results.values()):
            yield "no false-positive rate on Caribbean news: the test split has none"


def read_stage_stats(workspace: Workspace, steps: Iterable[str]) -> dict[str, StageStats]:
    return {step: stats for step in steps if (stats := StageStats.load_json(workspace.get_stage_dir(step)))}


def _format_scores(scores: dict[str, float | None]) -> str:
    scores = {name: value for name, value in scores.items() if value is not None}
    cells = [f"{title} {scores[name]:6.3f}" for name, title in _SCORE_TITLES.items() if name in scores]
    rates = [f"{scores[name]:.0%} of {title}" for name, title in _RATE_TITLES.items() if name in scores]
    return "  ".join(cells + [f"flags {', '.join(rates)}"] * bool(rates))
