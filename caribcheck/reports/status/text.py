"""Formats the workspace status as plain text."""

from collections.abc import Iterator

from caribcheck.rendering.terminal import format_table
from caribcheck.reports.status.formatting import format_age, format_score, format_timestamp
from caribcheck.reports.status.health import OFF, SourceHealth
from caribcheck.reports.status.history import HOLDOUT_TITLES, PromotionDecision, Release
from caribcheck.reports.status.state import WorkspaceStatus

_MAX_HISTORY_ROWS = 7


def format_status(status: WorkspaceStatus) -> str:
    notice_lines = ["Needs attention", *(f"  ! {' '.join(notice.message.split())}" for notice in status.attention)]
    sections = [
        "\n".join(notice_lines) if status.attention else "Nothing needs attention.",
        format_table(list(_iter_overview_rows(status))),
        _format_sources(status.sources),
        _format_releases(status.history.releases[-_MAX_HISTORY_ROWS:]),
        _format_decisions(status.history.decisions[-_MAX_HISTORY_ROWS:]),
    ]
    return "\n\n".join(filter(None, sections))


def _iter_overview_rows(status: WorkspaceStatus) -> Iterator[tuple[str, str]]:
    if release := status.release:
        row_counts = f"{release.corpus_rows:,} rows, {release.pool_rows:,} in the pool"
        yield "Corpus", f"{release.tag}: {row_counts}, released {format_age(release.time)}"
    else:
        yield "Corpus", "no release yet: `caribcheck run` makes the first"
    yield "Model", status.model or "none is promoted"
    if (promotion := status.promotion) and promotion.trial:
        score, baseline = format_score(promotion.model["pr_auc"]), format_score(promotion.surface_only["pr_auc"])
        scores = f"PR-AUC {score} (surface only {baseline})"
        yield "", f"{scores} on {promotion.n:,} test claims {HOLDOUT_TITLES[promotion.trial]}"
    if status.candidate_message:
        yield "", status.candidate_message
    if status.history.sample:
        yield "", "This is the sample: model-written fiction, whose scores do not measure quality"
    if status.git and status.git.remote:
        yield "Git", f"{'not pushed yet' if status.git.unpushed else 'pushed'} to {status.git.remote}"
    yield "Last run", status.last_run_message
    yield from (("", f"repaired: {repair}") for repair in status.repairs)


def _format_sources(sources: list[SourceHealth]) -> str:
    table: list[tuple[str, ...]] = [("source", "state", "last success", "new", "last new", "canary", "")]
    for source in sources:
        if source.state != OFF:
            canary = f"{source.canary.state}, {format_age(source.canary.time)}" if source.canary else "-"
            new_count = "-" if source.new is None else f"{source.new:,}"
            last_success, last_new = format_age(source.last_success), format_age(source.last_new)
            causes = "; ".join(source.causes)
            table.append((source.name, source.state, last_success, new_count, last_new, canary, causes))
    lines = [format_table(table)] if table[1:] else []
    if off_count := len(sources) - len(table[1:]):
        lines.append(f"Sources that are off: {off_count} (see `caribcheck sources`)")
    return "\n".join(lines)


def _format_releases(releases: list[Release]) -> str:
    table = [["release", "time", "rows", "false", "added", "removed", "relabelled", "pool"]]
    for release in reversed(releases):
        changes = release.added, release.removed, release.relabelled
        counts = release.corpus_rows, release.false_rows, *changes, release.pool_rows
        table.append([release.tag, format_timestamp(release.time), *map("{:,}".format, counts)])
    return format_table(table) if releases else ""


def _format_decisions(decisions: list[PromotionDecision]) -> str:
    table = [["trained on", "tested on", "PR-AUC", "surface only", "kappa", "surface only", "decision"]]
    for decision in reversed(decisions):
        detectors = decision.model, decision.surface_only
        scores = (format_score(metrics.get(name)) for name in ("pr_auc", "kappa") for metrics in detectors)
        outcome = decision.tag or f"rejected: {decision.why_not}"
        table.append([decision.corpus, decision.holdout_description, *scores, outcome])
    return format_table(table) if decisions else ""
