import csv
import json
import random
import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

pytest.importorskip("gensim")
pytest.importorskip("pyLDAvis")
pytest.importorskip("spacy")

from caribcheck.cli.app import app
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import add_review_batch
from caribcheck.core.records.schema import write_records
from caribcheck.core.workspace import Workspace
from caribcheck.topics.lda import InsufficientTextError, fit_topics
from caribcheck.topics.words import extract_content_words

STORM = ["hurricane", "flood", "shelter", "rain", "wind", "roof", "coast", "warning", "bridge", "river"]
CURE = ["garlic", "vaccine", "bleach", "ginger", "fever", "virus", "doctor", "lemon", "dose", "cough"]
SPORT = ["cricket", "wicket", "sprint", "medal", "stadium", "coach", "goal", "league", "relay", "trophy"]


def generate_texts(*themes, count=20):
    rng = random.Random(0)
    return [f"The {' and the '.join(rng.sample(theme, 5))}" for theme in themes for _ in range(count)]


def run_topics(directory, *arguments, stdin=None):
    result = CliRunner().invoke(
        app, ["-C", str(directory), "topics", *map(str, arguments), "--json"], input=stdin, catch_exceptions=False
    )
    return {summary["class"]: summary for summary in map(json.loads, result.stdout.splitlines())}


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture(scope="module")
def rated_file(tmp_path_factory):
    directory = tmp_path_factory.mktemp("topics")
    false_texts = [f"{text} &lt;/script &lt;img src=x onerror=alert(1) <!--" for text in generate_texts(STORM, CURE)]
    rows = [
        ("Afirmación", "label"),
        *((text, 1) for text in false_texts),
        *((text, 0) for text in generate_texts(STORM, SPORT)),
    ]
    file = write_csv(directory / "<img src=x onerror=alert(1)>.csv", rows)
    return file, run_topics(directory, "--file", file, "--verdict", "1=false", "--verdict", "0=true", "--topics", 2)


def test_synthetic_topics_are_recovered_in_any_order_and_outscore_noise():
    texts = generate_texts(STORM, CURE, count=50)
    model, reordered_model = fit_topics(texts, 2), fit_topics(texts[::-1] + texts, 2)
    assert sorted(map(sorted, model.top_words)) == sorted([sorted(STORM), sorted(CURE)])
    assert (model.top_words, model.perplexity) == (reordered_model.top_words, reordered_model.perplexity)
    assert model.shares.sum() == pytest.approx(1) and model.shares[0] >= model.shares[1]
    # Perplexity is about 10 if the topic is known (ten words each), and 20 if it is not.
    noise_model = fit_topics(generate_texts(STORM + CURE, count=100), 2)
    assert 10 <= model.perplexity < 15 < 20 <= noise_model.perplexity
    assert model.coherence > noise_model.coherence


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The patients die of COVID-19 in 2020, see https://t.co/abc", ["patients", "die", "covid-19"]),
        ("De mensen die het vaccin kregen zijn niet ziek", ["mensen", "vaccin", "kregen", "ziek"]),
        ("Según los médicos, la vacuna es para todos", ["médicos", "vacuna"]),
        ("Les écoles d'Haïti sont toutes fermées", ["écoles", "haïti", "fermées"]),
        ("Gen anpil timoun nan lekòl yo ki pral pran vaksen", ["timoun", "lekòl", "pran", "vaksen"]),
        ("Tin hopi hende den e hospital pasobra nan ta malu", ["hende", "hospital", "malu"]),
        ("Di pikni dem nuh waan guh a di school inna Kingston", ["pikni", "guh", "school", "kingston"]),
    ],
)
def test_stop_words_are_removed_per_language(text, expected):
    assert extract_content_words([text]) == [expected]


@given(st.text())
def test_content_words_contain_no_markup(text):
    assert all(word.replace("-", "").isalnum() for word in extract_content_words([f"<b>{text}</b>"])[0])


@pytest.mark.parametrize(
    "texts", [[], ["Garlic cures the flu"] * 500, ["the of and", "?!"] * 20, generate_texts(STORM, count=9)]
)
def test_insufficient_text_raises_error(texts):
    with pytest.raises(InsufficientTextError, match="topics need 20 claims"):
        fit_topics(texts)


def test_a_table_gives_a_private_page_for_each_class(rated_file):
    file, summaries = rated_file
    words = {
        name: {word for topic in summary["topics"] for word in topic["words"]} for name, summary in summaries.items()
    }
    assert list(summaries) == ["false", "real"] and all(len(summary["topics"]) == 2 for summary in summaries.values())
    assert words["false"] & set(CURE) and not words["false"] & set(SPORT) and words["real"] == {*STORM, *SPORT}
    assert {Path(summary["page"]).parent for summary in summaries.values()} == {file.parent / "reports/topics"}
    assert (file.parent / "reports/topics/.gitignore").read_text() == "*\n"


def test_unmapped_verdict_codes_and_conflicting_flags_are_rejected(rated_file):
    file, _ = rated_file
    with pytest.raises(CaribcheckError, match="--verdict"):
        run_topics(file.parent, "--file", file)
    with pytest.raises(CaribcheckError, match="--pool cannot be used with --file"):
        run_topics(file.parent, "--file", file, "--pool")
    with pytest.raises(CaribcheckError, match="no column called"):
        run_topics(file.parent, "--file", write_csv(file.parent / "other.csv", [("a", "b"), ("c", "d")]))


def test_plain_lines_are_unlabelled_and_keep_other_pages(rated_file):
    file, previous_summaries = rated_file
    summaries = run_topics(
        file.parent, "--file", "-", stdin="\n".join([*generate_texts(STORM), "News", *generate_texts(CURE)])
    )
    assert list(summaries) == ["unlabelled"] and summaries["unlabelled"]["vocabulary"] == 20
    assert all(Path(summary["page"]).exists() for summary in (*previous_summaries.values(), *summaries.values()))


def test_full_articles_are_read(tmp_path):
    rows = [
        ("title", "text", "rating"),
        *(("A title", f"{text} " * 50, "Fake") for text in generate_texts(STORM, CURE)),
    ]
    summaries = run_topics(
        tmp_path, "--file", write_csv(tmp_path / "articles.csv", rows), "--column", "claim=text", "--topics", 2
    )
    assert (summaries["false"]["n"], summaries["false"]["vocabulary"]) == (40, 20)


@pytest.mark.slow
def test_workspace_uses_translated_caribbean_rows_or_pool(harness):
    with pytest.raises(CaribcheckError, match="no claims yet"):
        run_topics(harness.root)
    rows = [("sin traducir", text, 1, ["PR"]) for text in generate_texts(STORM, CURE)]
    rows += [(text, None, 0, []) for text in generate_texts(SPORT, count=30)] + [("No label yet", None, None, ["JM"])]
    pool = pd.DataFrame(rows, columns=["text", "text_en", "label", "territories"], dtype=object)
    pool = pool.assign(id=[f"{index:016x}" for index in pool.index], url=None, import_id=None)
    write_records(pool, harness.root / "data/pool/claims.parquet")
    add_review_batch(Workspace(harness.root), tombstones={f"row {pool['id'][0]}": "a request"})
    summaries = run_topics(harness.root)
    assert summaries["false"]["n"] == len(generate_texts(STORM, CURE)) - 1
    assert summaries["false"]["vocabulary"] == 20 and summaries["false"]["page"].endswith("corpus-false.html")
    assert summaries["real"]["coherence"] is None and "topics need" in summaries["real"]["note"]
    assert set(run_topics(harness.root, "--pool")["real"]["topics"][0]["words"]) == set(SPORT)


@pytest.mark.slow
def test_page_works_offline_and_escapes_text(rated_file):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    file, summaries = rated_file
    url, events = Path(summaries["false"]["page"]).as_uri(), []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", lambda error: events.append(error))
        page.on("dialog", lambda dialog: events.append(dialog.dismiss()))
        page.goto(url)
        page.click("#chart-topic-up")
        assert "Topic 1" in page.text_content(".bubble-tool") and page.locator("circle.dot").count() == 2
        assert page.locator("text.terms").first.text_content() in summaries["false"]["topics"][0]["words"]
        assert file.name in page.text_content("h1") and events == [url]
        page.click("text=See the real claims")
        assert "real claims" in page.title()
