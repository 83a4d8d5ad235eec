"""Recall of evidence retrieval, and its latency in a large archive.

    python -m benchmarks.quality.evidence [--articles 100000]

HealthVer's abstracts are mixed with filler articles made of shuffled ISOT sentences. The filler articles get
random headline vectors, so that none has to be encoded.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from caribcheck.cache.artifact_cache import INDEX_DIR
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.evidence.retriever import EvidenceRetriever
from caribcheck.core.params import load_params
from caribcheck.core.records.schema import POOL_COLUMNS, write_records
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.crawlers.datasets.resources import fetch_resource_file
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.vectors import Vectors, quantize_vectors
from scripts.fit.datasets.entailment import load_abstracts, load_training_claims

CLAIM_COUNT, SENTENCES_PER_ARTICLE = 100, 20
FILLER_URL, PAPER_URL = "https://filler.test/", "https://papers.test/"


class RandomFillerParser(ClaimParser):
    def encode_claims(self, claims: Sequence[Claim]) -> Vectors:
        real_indices = [row for row, claim in enumerate(claims) if not claim.text.startswith("Filler")]
        vectors = quantize_vectors(np.random.default_rng(0).standard_normal((len(claims), 384), np.float32))
        if real_indices:
            vectors[real_indices] = super().encode_claims([claims[row] for row in real_indices])
        return vectors


def write_archive(workspace: Workspace, article_count: int) -> None:
    news = pd.read_csv(fetch_resource_file("isot_sample", "True_sample.csv"))
    sentences = np.array([f"{item}." for text in news["text"] for item in text.split(". ")], object)
    pages = [(f"{PAPER_URL}{item['doc_id']}", item["title"], "\n".join(item["abstract"])) for item in load_abstracts()]
    for index, sample in enumerate(
        np.random.default_rng(0).choice(sentences, (article_count - len(pages), SENTENCES_PER_ARTICLE))
    ):
        pages.append((f"{FILLER_URL}{index}", f"Filler {sample[0][:80]}", "\n".join(sample)))
    articles = pd.DataFrame(pages, columns=["url", "title", "body"]).assign(source="benchmark", published=None)
    rows = articles.assign(id=articles["url"], text=articles["title"], language="en", needs_review=False)
    rows = rows.reindex(columns=list(POOL_COLUMNS))
    write_records(articles, workspace.get_records_path("extract", "articles"))
    for path in (workspace.get_records_path("extract"), workspace / POOL_CLAIMS):
        write_records(rows, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=100_000)
    article_count, params = parser.parse_args().articles, load_params(Workspace(Path(__file__).parents[2]))
    queries = [claim for claim in load_training_claims() if claim["evidence"]][::10][:CLAIM_COUNT]
    with tempfile.TemporaryDirectory() as directory:
        workspace = Workspace(Path(directory))
        write_archive(workspace, article_count)
        claim_parser, cpu_start_time = RandomFillerParser(workspace, params), time.process_time()
        retriever = EvidenceRetriever(workspace, params, claim_parser)
        retriever.refresh_index()
        megabytes = sum(file.stat().st_size for file in (workspace / INDEX_DIR).rglob("*.*")) / 1e6
        print(
            f"{article_count:,} articles: indexed in {time.process_time() - cpu_start_time:.0f} s of CPU, "
            f"{megabytes:.0f} MB",
            flush=True,
        )
        times, quoted_urls = [], []
        for query in queries:
            claims = [claim_parser.parse_claim(query["claim"].strip(), "en")]
            vectors, cpu_start_time, start_time = (
                claim_parser.encode_claims(claims),
                time.process_time(),
                time.perf_counter(),
            )
            quoted_urls.append([evidence.url for evidence in retriever.find_evidence(claims, vectors)[0]])
            times.append((time.process_time() - cpu_start_time, time.perf_counter() - start_time))
    # The first few load the models.
    for name, column in zip(("CPU", "elapsed"), np.array(times[5:]).T * 1000, strict=True):
        print(f"{name}: median {np.median(column):.0f} ms, p95 {np.percentile(column, 95):.0f} ms")
    hits = [
        any(f"{PAPER_URL}{paper_id}" in urls for paper_id in query["evidence"])
        for query, urls in zip(queries, quoted_urls, strict=True)
    ]
    filler_fraction = np.mean([url.startswith(FILLER_URL) for urls in quoted_urls for url in urls])
    print(
        f"of {len(queries)} claims, {sum(map(bool, quoted_urls))} get a quotation, {sum(hits)} from a labelled abstract"
    )
    print(f"{filler_fraction:.2f} of the quotations are from the unrelated news")


if __name__ == "__main__":
    main()
