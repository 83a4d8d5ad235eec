"""Tests that an incremental run equals a run without caches. The claims and pages are model-written."""

from datetime import UTC, datetime

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caribcheck.cache.item_cache import ItemCache
from caribcheck.cache.row_cache import NO_ROW_CACHE, RowCache
from caribcheck.core import parallel
from caribcheck.core.params import load_params
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.registry import load_builtin_sources
from caribcheck.crawlers.warc import Download, serialize_record
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.translation.model import TranslationModel
from caribcheck.transforms.dedupe import neighbours
from caribcheck.transforms.dedupe.stage import dedupe_claims
from caribcheck.transforms.extract.stage import extract_items
from caribcheck.transforms.label.stage import label_items
from caribcheck.transforms.language import assign_languages
from caribcheck.transforms.translate import stage as translation
from caribcheck.transforms.translate.stage import translate_claims
from tests.support.harness import REPO_ROOT

pytestmark = pytest.mark.slow

PARAMS, SOURCES = load_params(Workspace(REPO_ROOT)), load_builtin_sources()
ENGLISH = {
    "Las escuelas de Jamaica cerrarán el lunes": "Schools in Jamaica will close on Monday",
    "El ajo cura el dengue en 2 días": "Garlic cures dengue in days",
}
HEADLINES = [
    *ENGLISH,
    *(
        f"{start} {end}"
        for start in ("Schools in Jamaica will close", "Schools in Jamaica to shut", "False: Banks in Cuba will close")
        for end in ("on Monday", "on Friday", "on Monday, minister says", "for six weeks", "")
    ),
    "Tout lekòl Jamayik ap fèmen lendi",
    "Down for maintenance",
]
BODY = "<p>Parents were told of the decision in a letter, and the ministry will say more later in the week.</p>" * 3
needs_workers = pytest.mark.skipif(parallel._count_usable_cores() < 2, reason="workers need Linux and two cores")


class FakeTranslator:
    def __init__(self, *_):
        pass

    def translate_segments(self, segments):
        return ((segment, ENGLISH[segment]) for segment in segments)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return SentenceEncoder(PARAMS.duplicates.encoder, tmp_path_factory.mktemp("encoder") / "vectors.sqlite")


@pytest.fixture(scope="module")
def captures(tmp_path_factory):
    """One page per headline. Some URLs are captured again with other text, and three pages share a placeholder."""
    directory = tmp_path_factory.mktemp("archive")
    pages = [*enumerate(HEADLINES), (2, HEADLINES[9]), (3, HEADLINES[0]), (90, HEADLINES[-1]), (91, HEADLINES[-1])]
    with (directory / "pages.warc.gz").open("wb") as file:
        for day, (index, headline) in enumerate(pages, 1):
            html = f"<meta charset=utf-8><title>{headline}</title><article><h1>{headline}</h1>{BODY}</article>"
            url, timestamp = f"https://stluciatimes.com/{index}/", datetime(2024, 1, day, tzinfo=UTC)
            file.write(
                serialize_record(Download(url, {"Content-Type": "text/html"}, html.encode(), timestamp), url, "")
            )
    (archive := Archive(Workspace(directory))).add_crawled_file("st-lucia-times", directory / "pages.warc.gz")
    return list(archive.iter_captures())


def run_transforms(captures, workspace, row_cache, encoder):
    items, articles, extract_stats = extract_items(
        captures, [], SOURCES, False, ItemCache(workspace.get_cache_path("pages"), ""), row_cache
    )
    claims, label_stats = label_items(assign_languages(items, row_cache)[0], None, row_cache)
    claims, translate_stats = translate_claims(
        claims, {"es": TranslationModel("phrasebook", "1")}, workspace.get_cache_path("translations"), row_cache
    )
    pool, _, dedupe_stats = dedupe_claims(
        claims, pd.DataFrame(columns=["id", "split"]), PARAMS.split, encoder, row_cache
    )
    tables = [table.to_json(orient="records", date_format="iso") for table in (pool, pd.concat(articles))]
    return tables, [extract_stats, label_stats, translate_stats, dedupe_stats]


@settings(max_examples=6, derandomize=True, deadline=None)
@given(st.lists(st.sets(st.integers(0, len(HEADLINES) + 3), max_size=12), min_size=2, max_size=3))
def test_incremental_runs_match_an_uncached_run(tmp_path_factory, captures, encoder, excluded_sets):
    workspace = Workspace(tmp_path_factory.mktemp("days"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(translation, "Translator", FakeTranslator)
        # A leaf size small enough to make the search approximate, as in a large pool.
        patch.setattr(neighbours, "_LEAF_SIZE", 6)
        for excluded_indices in excluded_sets:
            input_captures = [capture for index, capture in enumerate(captures) if index not in excluded_indices]
            expected = run_transforms(
                input_captures, Workspace(tmp_path_factory.mktemp("first")), NO_ROW_CACHE, encoder
            )
            assert run_transforms(input_captures, workspace, RowCache(workspace), encoder) == expected


@needs_workers
@pytest.mark.filterwarnings("ignore:.*fork")
def test_parallel_run_matches_serial_run(tmp_path, captures, encoder, monkeypatch):
    monkeypatch.setattr(translation, "Translator", FakeTranslator)
    monkeypatch.setattr(neighbours, "_LEAF_SIZE", 6)
    serial_result = run_transforms(captures, Workspace(tmp_path / "serial"), NO_ROW_CACHE, encoder)
    monkeypatch.setattr(parallel, "_MIN_PARALLEL_SECONDS", -1)
    for constant in (
        "caribcheck.cache.row_cache._ROWS",
        "caribcheck.transforms.extract.page_cache._PAGES",
        "caribcheck.transforms.dedupe.clustering._PAIRS",
    ):
        monkeypatch.setattr(f"{constant}_PER_JOB", 3)
    assert run_transforms(captures, Workspace(tmp_path / "parallel"), NO_ROW_CACHE, encoder) == serial_result


def test_text_removed_from_the_pool_is_removed_from_caches(tmp_path, captures, encoder, monkeypatch):
    def read_cache_bytes():
        return b"".join(file.read_bytes() for file in workspace.get_cache_path("any").parent.iterdir())

    monkeypatch.setattr(translation, "Translator", FakeTranslator)
    run_transforms(captures, workspace := Workspace(tmp_path), RowCache(workspace), encoder)
    assert b"Garlic" in read_cache_bytes() and b"ajo cura" in read_cache_bytes()
    run_transforms([captures[0], *captures[2:]], workspace, RowCache(workspace), encoder)
    assert b"Garlic" not in read_cache_bytes() and b"ajo cura" not in read_cache_bytes()
