"""Fits a topic model to each class of claims, and writes its interactive page and summary."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyLDAvis
from pyLDAvis import urls

from caribcheck.core.progress import log
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.core.workspace import TOPIC_REPORTS, Workspace
from caribcheck.rendering.templating import write_page
from caribcheck.topics.classes import CLASS_NAMES, TextsByClass
from caribcheck.topics.lda import InsufficientTextError, TopicModel, fit_topics


def write_topics(
    workspace: Workspace, classes: TextsByClass, topic_count: int | None, dataset_name: str
) -> list[dict[str, Any]]:
    """Returns a summary per class. Pages are named after `dataset_name`, and replace only pages with that name."""
    models: dict[str, TopicModel] = {}
    skip_reasons = {}
    for name, texts in classes.items():
        log.info("Fitting topics to %s %s claims", f"{len(texts):,}", name)
        try:
            models[name] = fit_topics(texts, topic_count)
        except InsufficientTextError as error:
            skip_reasons[name] = str(error)
    summaries = {name: _build_summary(name, models.get(name), skip_reasons.get(name)) for name in classes}
    if models:
        output_dir = workspace.create_ignored_dir(TOPIC_REPORTS)
        stem = "-".join(split_words(dataset_name))[:60]
        links = {name: f"{stem}-{name}.html" for name in models}
        for name, topics in models.items():
            _write_topics_page(output_dir / links[name], topics, summaries[name], dataset_name, links)
            summaries[name]["page"] = str(output_dir / links[name])
        for stale_name in CLASS_NAMES - models.keys():
            (output_dir / f"{stem}-{stale_name}.html").unlink(missing_ok=True)
    return list(summaries.values())


def format_summary(summary: Mapping[str, Any]) -> str:
    heading = f"{summary['class'].capitalize()} claims"
    if summary["note"]:
        return f"{heading}: no topics. {summary['note']}."
    scores = f"coherence {summary['coherence']:.2f}, perplexity {summary['perplexity']:.0f}"
    lines = [f"{heading}: {summary['n']:,}, {scores}"]
    for number, topic in enumerate(summary["topics"], 1):
        lines.append(f"{number:>3} {topic['share']:>4.0%}  {' '.join(topic['words'])}")
    return "\n".join([*lines, f"  {summary['page']}"])


def _build_summary(class_name: str, topics: TopicModel | None, skip_reason: str | None) -> dict[str, Any]:
    pairs = zip(topics.shares, topics.top_words, strict=True) if topics else ()
    return {
        "class": class_name,
        "n": len(topics.lengths) if topics else 0,
        "vocabulary": len(topics.vocabulary) if topics else 0,
        "coherence": topics and round(topics.coherence, 4),
        "perplexity": topics and round(topics.perplexity, 1),
        "topics": [{"share": round(float(share), 4), "words": top_words} for share, top_words in pairs],
        "page": None,
        "note": skip_reason,
    }


def _write_topics_page(
    path: Path, topics: TopicModel, summary: Mapping[str, Any], dataset_name: str, links: Mapping[str, str]
) -> None:
    """Inlines the scripts, which pyLDAvis's own page loads from the web. `links` maps class names to file names."""
    chart_data = pyLDAvis.prepare(
        topics.topic_word_matrix,
        topics.text_topic_matrix,
        topics.lengths,
        topics.vocabulary,
        np.ravel(topics.counts.sum(axis=0)),
        # Rounding errors can produce complex coordinates, which JSON cannot represent.
        mds=lambda words: pyLDAvis.js_PCoA(words).real,
        lambda_step=0.05,
        n_jobs=1,
        sort_topics=False,
    )
    files = {"d3": urls.D3_LOCAL, "ldavis": urls.LDAVIS_LOCAL, "css": urls.LDAVIS_CSS_LOCAL}
    write_page(
        path,
        Path(__file__).with_name("topics.html"),
        **{name: Path(file).read_text(encoding="utf-8") for name, file in files.items()},
        chart=json.loads(chart_data.to_json()),
        summary=summary,
        dataset_name=dataset_name,
        links=links,
    )
