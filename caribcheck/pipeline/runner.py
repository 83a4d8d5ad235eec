"""Selects and runs the pipeline's steps."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from typing import Any

from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.params import load_params
from caribcheck.core.pipeline_steps import CRAWL, FINGERPRINT, PROMOTE, RELEASE, read_steps
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.registry import load_sources
from caribcheck.pipeline.child_process import run_in_child
from caribcheck.pipeline.crawl_step import format_crawl_report, require_working_source
from caribcheck.pipeline.maintenance.repair import repair_workspace
from caribcheck.pipeline.promotion import promote_model
from caribcheck.pipeline.stage_runner import StageRunner
from caribcheck.pipeline.withdrawal.tombstones import fingerprint_tombstones
from caribcheck.rendering.terminal import strip_control_characters
from caribcheck.reports.run_log import START_STEP, RunLog
from caribcheck.review.pending import flush_pending_decisions, flush_pending_tombstones
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.releases import release_corpus

# For each publishing step, the stages whose outputs it publishes.
_PUBLISHED_STAGES = {RELEASE: ("dedupe", "validate"), PROMOTE: ("train", "evaluate")}


def select_steps(workspace: Workspace, include_crawl: bool, until_step: str | None, only_step: str | None) -> list[str]:
    steps = read_steps(workspace).list_names()
    if until_step and only_step:
        raise PermanentError("--until and --only cannot be used together")
    last_step = only_step or until_step or steps[-1]
    if last_step not in steps:
        raise PermanentError(f"there is no step called {last_step!r}; the steps are {', '.join(steps)}")
    if only_step:
        return [only_step] if only_step in (CRAWL, FINGERPRINT, RELEASE, PROMOTE) else [FINGERPRINT, only_step]
    return [step for step in steps[: steps.index(last_step) + 1] if include_crawl or step != CRAWL]


def run_steps(workspace: Workspace, steps: Sequence[str]) -> dict[str, float | None]:
    """Returns each step's duration in seconds, or None if it was up to date. The caller holds the workspace lock."""
    durations: dict[str, float | None] = {}
    with closing(RunLog(workspace)) as run_log, ExitStack() as stack:
        with run_log.record_step(START_STEP) as repairs:
            # Validates the configuration now, so that a typo is not reported only after the crawl.
            load_sources(workspace, load_params(workspace).sample)
            for line in repair_workspace(workspace):
                log.warning("Repaired: %s", line)
                repairs.append(line)
            flush_pending_decisions(workspace)
            _apply_tombstones(workspace)
            stage_runner = StageRunner(workspace, stack.enter_context(open_dvc(workspace)))
        for step_number, step in enumerate(steps, 1):
            log.info("[%d/%d] %s", step_number, len(steps), step)
            start_time = time.monotonic()
            with run_log.record_step(step):
                stage_runner.repair_outputs(*_PUBLISHED_STAGES.get(step, ()))
                builtin_step = _BUILTIN_STEPS.get(step)
                has_run = builtin_step(workspace) if builtin_step else stage_runner.reproduce_stage(step)
            durations[step] = time.monotonic() - start_time if has_run else None
    return durations


def _apply_tombstones(workspace: Workspace) -> None:
    flush_pending_tombstones(workspace)
    fingerprint_tombstones(workspace)


def _run_crawl(workspace: Workspace) -> bool:
    # Needs a child process: Twisted's reactor takes over the signal handlers and the event loop.
    run_in_child(CRAWL, _crawl_all_sources, workspace)
    # Otherwise a withdrawal during the crawl would block this run's release.
    _apply_tombstones(workspace)
    return True


def _crawl_all_sources(workspace: Workspace) -> None:
    from caribcheck.pipeline.sources.crawl import crawl_sources  # Slow to import.

    reports = crawl_sources(workspace, [], None, None, None)
    for report in reports:
        log.info("%s", strip_control_characters(format_crawl_report(report)))
    require_working_source(reports)


def _run_release(workspace: Workspace) -> bool:
    def render_card(metadata: Mapping[str, Any]) -> dict[str, str]:
        from caribcheck.reports.cards.data_card import build_card_files  # Slow to import; most runs release nothing.

        return build_card_files(workspace, metadata)

    if is_released := release_corpus(workspace, render_card):
        try:
            run_in_child("indexing", _update_index, workspace)
        except CaribcheckError as error:  # The release is valid: `check` builds a missing index on demand.
            log.warning("  the release succeeded, but its index for `check` was not built: %s", error)
    return is_released


def _update_index(workspace: Workspace) -> None:
    from caribcheck.checking.claim_parser import ClaimParser
    from caribcheck.checking.evidence.retriever import EvidenceRetriever  # Slow to import.
    from caribcheck.checking.retrieval.fact_check_index import update_index

    params = load_params(workspace)
    parser = ClaimParser(workspace, params)
    update_index(workspace, parser)
    EvidenceRetriever(workspace, params, parser).refresh_index()


_BUILTIN_STEPS = {CRAWL: _run_crawl, RELEASE: _run_release, PROMOTE: promote_model}
