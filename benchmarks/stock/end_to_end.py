"""Compares the real commands with the stock pipeline, from archived pages to a validated corpus, with cold caches.

No public data set has many real pages with reference text, language and translation. So each page is one of the
extraction benchmark's, with its headline replaced by a CoAID title or a short Spanish or French TICO-19 sentence.
"""

import random
import subprocess
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import lxml.html
import pandas as pd
from ruamel.yaml import YAML
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from benchmarks.quality.extraction import compute_f1, load_cases
from benchmarks.stock import peers
from benchmarks.stock.steps import compute_chrf, load_held_out_segments
from benchmarks.stock.timing import Comparison, time_implementations
from caribcheck.core.records.schema import read_records
from caribcheck.core.workspace import PARAMS, Workspace
from caribcheck.experiments.datasets.claims import read_items
from caribcheck.pipeline.processes import build_cli_command
from caribcheck.pipeline.workspace_init import initialise_workspace

_SIZES = (100, 400)
# The language distribution of the built-in sources.
_LANGUAGE_FRACTIONS = {"es": 0.25, "fr": 0.10, "en": 0.65}
_HEADLINE_LENGTHS = range(40, 160)
_TITLE_XPATH = "//title | //h1"
_TITLE_META_XPATH = "//meta[contains(@property, 'title') or contains(@name, 'title') or @itemprop = 'headline']"
# These would give every copy of a page its original headline or URL.
_REMOVED_XPATH = "//script[@type = 'application/ld+json'] | //link[@rel = 'canonical'] | //meta[@property = 'og:url']"


def compare_pipelines() -> Iterator[Comparison]:
    for page_count in _SIZES:
        with TemporaryDirectory() as directory:
            yield _compare_pipelines_at_size(page_count, Path(directory))


def _compare_pipelines_at_size(page_count: int, directory: Path) -> Comparison:
    expected = _write_pages(page_count, warc := directory / "pages.warc.gz")
    workspace = _create_workspace(directory / "workspace")

    def run_caribcheck() -> pd.DataFrame:
        _run_command(build_cli_command(workspace, "import", str(warc)))
        _run_command(build_cli_command(workspace, "run", "--no-crawl", "--until", "validate"))
        bodies = read_records(workspace.get_records_path("extract", "articles"))[["url", "body"]]
        return read_records(workspace.get_records_path("validate")).merge(bodies, "left", on="url")

    def run_peer() -> pd.DataFrame:
        _run_command([sys.executable, "-m", "benchmarks.stock.pipeline", str(warc), str(directory)])
        return pd.read_parquet(directory / "corpus.parquet")

    def score_quality(rows: pd.DataFrame) -> str:
        """Scores `rows` against `expected`. A missing page or a rejected translation counts as empty."""
        actual = rows.set_index("url")[["text", "language", "text_en", "body"]].reindex(expected.index).fillna("")
        is_foreign = expected["language"] != "en"
        accuracies = [f"{(actual[column] == expected[column]).mean():.3f}" for column in ("text", "language")]
        chrf = compute_chrf(expected["text_en"][is_foreign].tolist(), actual["text_en"][is_foreign].tolist())
        return ", ".join(
            [f"{compute_f1(list(zip(actual['body'], expected['body'], strict=True))):.3f}", *accuracies, chrf]
        )

    metric = "Body F1, headline, language, chrF"
    return Comparison(
        "Pages to corpus",
        f"{page_count:,} pages",
        "All of those",
        metric,
        *time_implementations(run_caribcheck, run_peer, score_quality),
    )


def _sample_headlines(headline_count: int) -> list[tuple[str, str, str]]:
    """Returns distinct (headline, language, English reference) triples."""
    rng, samples = random.Random(0), {}
    for code, fraction in _LANGUAGE_FRACTIONS.items():
        pairs = (
            [(title, title) for title in read_items("coaid")["text"]] if code == "en" else load_held_out_segments(code)
        )
        candidates = {
            text_en: text for text, text_en in pairs if len(text) in _HEADLINE_LENGTHS and text_en not in samples
        }
        for text_en, text in rng.sample(list(candidates.items()), round(headline_count * fraction)):
            samples[text_en] = (text, code, text_en)
    return rng.sample(list(samples.values()), len(samples))


def _write_pages(page_count: int, warc: Path) -> pd.DataFrame:
    templates, expected = [case for case in load_cases() if case.held_out], {}
    with warc.open("wb") as file:
        writer = WARCWriter(file)
        for index, (headline, code, text_en) in enumerate(_sample_headlines(page_count)):
            template, url = (
                templates[index % len(templates)],
                f"https://news{index % len(templates)}.test/story/{index}",
            )
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1")
            page = BytesIO(_replace_title(template.content, headline))
            writer.write_record(writer.create_warc_record(url, "response", page, http_headers=headers))
            expected[url] = {"text": headline, "language": code, "text_en": text_en, "body": template.body}
    return pd.DataFrame.from_dict(expected, "index")


def _replace_title(page: bytes, headline: str) -> bytes:
    root = lxml.html.document_fromstring(page, lxml.html.HTMLParser(encoding="utf-8"))
    for element in root.xpath(_REMOVED_XPATH):
        element.drop_tree()
    for element in root.xpath(_TITLE_XPATH):
        element[:], element.text = [], headline
    for element in root.xpath(_TITLE_META_XPATH):
        element.set("content", headline)
    return lxml.html.tostring(root, encoding="utf-8")


def _create_workspace(directory: Path) -> Workspace:
    initialise_workspace(directory, sample=False)
    workspace, yaml = Workspace.open(directory), YAML()
    changes = {"datasets": [], "creoles": [], "translators": {code: [peers.TRANSLATOR] for code in ("es", "fr")}}
    yaml.dump({**yaml.load(workspace / PARAMS), **changes}, workspace / PARAMS)
    return workspace


def _run_command(command: list[str]) -> None:
    if (result := subprocess.run(command, capture_output=True, text=True)).returncode:
        sys.exit(result.stderr)
