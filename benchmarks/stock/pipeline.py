"""Builds a validated corpus with only the stock tools: `python -m benchmarks.stock.pipeline WARC OUTPUT_DIR`.

It is one process, and does less than caribcheck: no labels, fact-checks, territories, splits, caches or versions.
"""

import sys
from pathlib import Path

import great_expectations as gx
import great_expectations.expectations as gxe
import pandas as pd
from sentence_transformers.util import community_detection
from warcio.archiveiterator import ArchiveIterator

from benchmarks.stock import peers
from caribcheck.training.detector import ENCODER


def curate_pages(warc: Path) -> pd.DataFrame:
    with warc.open("rb") as file:
        articles = [
            (record.rec_headers["WARC-Target-URI"], *peers.extract_article(record.content_stream().read()))
            for record in ArchiveIterator(file)
        ]
    rows = pd.DataFrame(articles, columns=["url", "text", "body"]).query("text != ''").reset_index(drop=True)
    rows["language"] = peers.detect_languages(rows["text"].tolist())
    rows["text_en"] = rows["text"].where(rows["language"] == "en")
    for code in ("es", "fr"):
        mask = rows["language"] == code
        rows.loc[mask, "text_en"] = peers.translate_texts(rows["text"][mask].tolist(), code)
    vectors = peers.load_encoder(ENCODER).encode(rows["text"].tolist(), convert_to_tensor=True)
    rows["cluster"] = rows.index
    for members in community_detection(vectors, min_community_size=2):
        rows.loc[members, "cluster"] = members[0]
    return rows


def validate_rows(rows: pd.DataFrame, directory: Path) -> None:
    context = gx.get_context(mode="file", project_root_dir=directory)
    batch = (
        context.data_sources.add_pandas("corpus")
        .add_dataframe_asset("rows")
        .add_batch_definition_whole_dataframe("all")
    )
    expectations = [
        gxe.ExpectColumnValuesToBeUnique(column="url"),
        gxe.ExpectColumnValuesToMatchRegex(column="url", regex="^https?://"),
        *(gxe.ExpectColumnValuesToNotBeNull(column=column) for column in ("url", "text", "language", "cluster")),
    ]
    suite = context.suites.add(gx.ExpectationSuite("gate", expectations=expectations))
    definition = context.validation_definitions.add(gx.ValidationDefinition(name="gate", data=batch, suite=suite))
    if not definition.run(batch_parameters={"dataframe": rows}).success:
        sys.exit(f"validation of {len(rows):,} rows failed for expectation suite {suite.name!r}")
    context.build_data_docs()


if __name__ == "__main__":
    archive, output = map(Path, sys.argv[1:])
    validate_rows(corpus := curate_pages(archive), output)
    corpus.to_parquet(output / "corpus.parquet")
