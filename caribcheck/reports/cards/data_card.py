"""Builds the data card of the validated candidate corpus. The card is public, so it counts only public rows."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd
import yaml

from caribcheck.core.records.schema import SPLITS, read_records
from caribcheck.core.workspace import CORPUS, Workspace
from caribcheck.crawlers.registry import load_sources
from caribcheck.rendering.glossary import load_glossary
from caribcheck.rendering.templating import render_card
from caribcheck.reports.cards.charts import CHART_TITLES, CHARTS_DIR, draw_charts
from caribcheck.reports.cards.credits import build_credits
from caribcheck.reports.cards.croissant import build_croissant

_CORPUS_DIR, _CORPUS_FILE = PurePosixPath(CORPUS).parent, PurePosixPath(CORPUS).name
_SUMMARY = "Claims and headlines from the Caribbean, labelled false or real, with the origin of every label."
_SAMPLE_NOTICE = "Model-written fiction: the outlets, claims and verdicts of caribcheck's sample are invented."
# Hugging Face's size categories, by exclusive upper bound on the row count.
_SIZE_CATEGORIES = {10**3: "n<1K", 10**4: "1K<n<10K", 10**5: "10K<n<100K", 10**6: "100K<n<1M", 10**7: "1M<n<10M"}


def build_card_files(workspace: Workspace, release: Mapping[str, Any]) -> dict[str, str]:
    """Returns each card file's text, by workspace path. `release` is the content of release.json."""
    corpus_path = workspace.get_records_path("validate", "corpus")
    corpus = read_records(corpus_path)
    # The only data read from the private pool. It is looked up for public rows only.
    origins = pd.read_parquet(workspace.get_records_path("validate"), columns=["id", "origin"]).set_index("id")
    charts_dir = PurePosixPath(CHARTS_DIR).relative_to(_CORPUS_DIR)
    languages = sorted(set(corpus["language"]) - {"und"})
    readme = render_card(
        Path(__file__).with_name("README.md.jinja"),
        header=_build_front_matter(len(corpus), languages, release["sample"]),
        release=release,
        summary=_SUMMARY,
        sample_notice=_SAMPLE_NOTICE,
        statistics=_compute_statistics(corpus),
        charts={f"{charts_dir}/{name}.svg": title for name, title in CHART_TITLES.items()},
        columns={name: load_glossary()["columns"][name] for name in corpus},
        bases=load_glossary()["bases"],
        credits=build_credits(corpus, origins["origin"], load_sources(workspace, release["sample"])),
    )
    summary = f"{_SAMPLE_NOTICE} {_SUMMARY}" if release["sample"] else _SUMMARY
    return {
        f"{_CORPUS_DIR}/README.md": readme,
        f"{_CORPUS_DIR}/croissant.json": build_croissant(corpus_path, release, summary, languages),
        **{f"{CHARTS_DIR}/{name}.svg": chart for name, chart in draw_charts(corpus).items()},
    }


def _build_front_matter(row_count: int, languages: list[str], is_sample: bool) -> str:
    """Returns the YAML front matter of a Hugging Face data set card."""
    size_category = next((size for limit, size in _SIZE_CATEGORIES.items() if row_count < limit), "10M<n<100M")
    metadata = {
        "pretty_name": "caribcheck sample (model-written fiction)" if is_sample else "caribcheck",
        "language": languages,
        "license": "other",
        "license_name": "terms-of-each-source",
        "annotations_creators": ["machine-generated"] if is_sample else ["found", "machine-generated"],
        "language_creators": ["machine-generated" if is_sample else "found"],
        "size_categories": [size_category],
        "task_categories": ["text-classification"],
        "task_ids": ["fact-checking"],
        "tags": ["caribbean", "misinformation", *(["synthetic"] if is_sample else [])],
        # One file has all three splits. With the default split name, `train`, users would train on all of it.
        "configs": [{"config_name": "default", "data_files": [{"split": "claims", "path": _CORPUS_FILE}]}],
    }
    return yaml.safe_dump(metadata, sort_keys=False)


def _compute_statistics(corpus: pd.DataFrame) -> dict[str, Any]:
    has_text, dates = corpus["text"].notna(), corpus["published"].dropna()
    masks = {
        "false": corpus["label"] == 1,
        "real": corpus["label"] == 0,
        "unlabelled": corpus["label"].isna(),
        "needs_review": corpus["needs_review"],
        "link_only": ~has_text,
        "no_english": has_text & corpus["text_en"].isna(),
        "translated": corpus["translator"].notna(),
        "presumed": corpus["label_basis"] == "outlet",
        "undated": corpus["published"].isna(),
    }
    return {
        **{name: int(mask.sum()) for name, mask in masks.items()},
        "rows": len(corpus),
        "clusters": corpus["cluster"].nunique(),
        "splits": {split: int((corpus["split"] == split).sum()) for split in SPLITS},
        "period": f"{dates.min():%Y-%m-%d} to {dates.max():%Y-%m-%d}" if len(dates) else None,
    }
