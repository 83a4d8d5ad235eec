"""Removes withdrawn text from the generated reports, which `serve` and Airflow display."""

import html
import shutil
from collections.abc import Collection
from pathlib import Path

from caribcheck.core.progress import log
from caribcheck.core.text.phrase_matcher import PhraseMatcher, build_matcher, split_words
from caribcheck.core.workspace import DATA_DOCS, DRIFT, QUARANTINE, REPORT, RUMOUR_REPORTS, TOPIC_REPORTS, Workspace
from caribcheck.reports.run_report import write_report
from caribcheck.rumours.posts.anonymization import anonymize_text

# Reports truncate long texts.
_PREFIX_WORD_COUNT = 8


def build_quotation_matcher(texts: Collection[str]) -> PhraseMatcher[bool]:
    variants = {variant for text in texts for variant in (text, anonymize_text(text))}
    return build_matcher(" ".join(words[:_PREFIX_WORD_COUNT]) for text in variants if (words := split_words(text)))


def remove_from_reports(workspace: Workspace, texts: Collection[str]) -> None:
    """Rewrites the run report, and deletes the other reports that quote `texts`. Their commands write them again."""
    matcher = build_quotation_matcher(texts)

    def has_quotation(file: Path) -> bool:
        return file.is_file() and matcher.has_match(split_words(html.unescape(file.read_text("utf-8", "replace"))))

    row_reports = [workspace / DRIFT, workspace / QUARANTINE, *(workspace / RUMOUR_REPORTS).glob("*.html")]
    # A topic page lists single words, so it cannot be searched for a text.
    topic_pages = [file for name in ("corpus", "pool") for file in (workspace / TOPIC_REPORTS).glob(f"{name}-*.html")]
    for file in (*filter(has_quotation, row_reports), *(topic_pages if texts else ())):
        file.unlink()
        log.info("Deleted %s, which was made from withdrawn rows", file.relative_to(workspace.root))
    if any(map(has_quotation, (workspace / DATA_DOCS).rglob("*.html"))):
        shutil.rmtree(workspace / DATA_DOCS)
        log.info("Deleted %s, which quoted withdrawn rows", DATA_DOCS)
    if has_quotation(workspace / REPORT):
        write_report(workspace)
