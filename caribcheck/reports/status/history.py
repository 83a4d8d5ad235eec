"""Reads the history of releases and promotion decisions from Git."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from caribcheck.core.workspace import METRICS, PROMOTION, RELEASE, Workspace
from caribcheck.storage.git import CORPUS_TAG_PREFIX, Git

# A model's holdout test sets, most informative first. Version 0.1.0 recorded only the last.
HOLDOUT_TITLES = {
    "unseen_sources": "of held-out sources",
    "later_dates": "newer than those trained on",
    "test": "of the sources it trained on",
}
_SHORT_TITLES = {"unseen_sources": "of unseen sources", "later_dates": "of later dates", "test": "of seen sources"}


@dataclass(frozen=True)
class Release:
    tag: str
    time: datetime
    corpus_rows: int
    false_rows: int
    pool_rows: int
    added: int
    removed: int
    relabelled: int


@dataclass(frozen=True)
class PromotionDecision:
    """The promotion decision on a candidate model. `tag` is set if it was promoted, otherwise `why_not`."""

    time: datetime
    corpus: str
    tag: str | None
    why_not: str | None
    trial: str | None
    n: int
    model: dict[str, float | None]
    surface_only: dict[str, float | None]

    @property
    def holdout_description(self) -> str:
        return f"{self.n:,} claims {_SHORT_TITLES[self.trial]}" if self.trial else "-"


@dataclass(frozen=True)
class History:
    """Releases and promotion decisions, oldest first."""

    releases: list[Release]
    decisions: list[PromotionDecision]
    sample: bool

    @classmethod
    def from_workspace(cls, workspace: Workspace) -> "History":
        git = Git(workspace.root)
        tag_times, commit_times = git.get_tag_times(), git.get_commit_times(PROMOTION)
        tags = [tag for tag in git.list_tags(CORPUS_TAG_PREFIX) if tag in tag_times]
        revision_paths = [(tag, RELEASE) for tag in tags]
        revision_paths += [(commit, path) for commit in commit_times for path in (PROMOTION, METRICS)]
        files = dict(zip(revision_paths, map(_parse_json, git.read_files(revision_paths)), strict=True))
        releases = [_parse_release(tag, tag_times[tag], metadata) for tag in tags if (metadata := files[tag, RELEASE])]
        commits = [(time, files[commit, PROMOTION], files[commit, METRICS]) for commit, time in commit_times.items()]
        is_sample = any(files[tag, RELEASE].get("sample") for tag in tags)
        return cls(releases, list(_parse_decisions(commits, set(tag_times))), is_sample)

    def get_comparable_decisions(self) -> list[PromotionDecision]:
        """Returns the decisions scored on the latest kind of holdout set; other scores are not comparable."""
        scored_decisions = [decision for decision in self.decisions if decision.trial]
        return [decision for decision in scored_decisions if decision.trial == scored_decisions[-1].trial]


def _parse_json(content: str) -> dict[str, Any]:
    """Returns {} for invalid JSON: a corrupt file in an old commit cannot be repaired, and must not hide history."""
    try:
        return json.loads(content)
    except ValueError:
        return {}


def _parse_release(tag: str, time: datetime, metadata: dict[str, Any]) -> Release:
    false_count = metadata["makeup"]["label"].get("false", 0)
    changes = (metadata.get("changes", {}).get(kind, 0) for kind in ("added", "removed", "relabelled"))
    return Release(tag, time, metadata["corpus_rows"], false_count, metadata["pool_rows"], *changes)


def _parse_decisions(commits: list[tuple[datetime, Any, Any]], tags: set[str]) -> Iterator[PromotionDecision]:
    """Parses `commits`, each a time with its decision and its metrics. A rollback commits the same decision again."""
    readable_commits = (commit for commit in commits if commit[1])
    for _, duplicates in groupby(readable_commits, lambda commit: (commit[1]["candidate"], commit[1]["tag"])):
        time, decision, metrics = next(duplicates)
        tag = decision["tag"] if decision["tag"] in tags else None
        reason = None if tag else decision["why_not"] or "it was purged, or its promotion stopped before the tag"
        holdout = next((name for name in HOLDOUT_TITLES if _has_scores(metrics.get(name, {}))), None)
        result: dict[str, Any] = metrics[holdout] if holdout else {"n": 0, "model": {}, "surface_only": {}}
        scores = result["n"], result["model"], result["surface_only"]
        yield PromotionDecision(time, decision["corpus"], tag, reason, holdout, *scores)


def _has_scores(result: dict[str, Any]) -> bool:
    """Returns False if the evaluation was skipped or had too few claims for PR-AUC and kappa."""
    return all(result.get("model", {}).get(name) is not None for name in ("pr_auc", "kappa"))
