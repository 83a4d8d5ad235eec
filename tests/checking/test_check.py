"""`check`, with the real models, on releases of model-written rows."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from caribcheck import CaribcheckError, Checker
from caribcheck.cache.artifact_cache import INDEX_DIR
from caribcheck.checking.answer import OUT_OF_DATE
from caribcheck.checking.message import MAX_CHARACTERS
from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.checking.relation import MAY_REJECT, REJECTED
from caribcheck.cli.app import app
from caribcheck.core.records.reviews import ROW_PREFIX, add_review_batch
from caribcheck.core.records.schema import ReviewReason
from caribcheck.core.workspace import CURRENT_MODEL, POOL_CLAIMS, REVIEWS
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.training.detector import Settings
from caribcheck.training.examples import Examples
from caribcheck.training.registry import build_detector, save_detector
from tests.support.candidates import release_rows, stage_candidate
from tests.support.harness import WorkspaceHarness
from tests.support.synthetic_pool import PRESUMED_REAL, make_claim

pytestmark = pytest.mark.slow
GARLIC = "Drinking garlic tea cures dengue"
BOILING = "Boiling water kills the bacteria that cause cholera"
PAYOUT = "The government of Jamaica is giving every citizen 500 dollars"
STORM = "A category 5 hurricane will hit Barbados this weekend"
YESTERDAY = datetime.now(UTC) - timedelta(1)
UNLABELLED = {"verdict": None, "rating": None, "label_basis": None}
ROWS = [
    make_claim(1, GARLIC, published=None),
    make_claim(2, BOILING, verdict="true"),
    make_claim(3, PAYOUT, published=YESTERDAY),
    make_claim(4, STORM),
    make_claim(5, "Schools in Grenada are closed", published=datetime.now(UTC) - timedelta(2)),
    make_claim(6, "A tsunami warning has been issued for Antigua", published=None),
    make_claim(7, "Coconut oil lowers cholesterol", verdict="true"),
    make_claim(8, "Cholesterol is lowered by coconut oil"),
    make_claim(9, "Lime juice melts belly fat", label_basis="dataset", url=None),
    make_claim(10, "Mangoes cause acne", verdict=None, rating=None, label_basis="debunk"),
    make_claim(11, "The port of Castries has a new crane", **PRESUMED_REAL),
    make_claim(12, "Sea moss reverses baldness", label_basis="reviewer", verdict="partly_false", url=None),
    make_claim(13, "Sea moss reverses baldness"),
    make_claim(14, "Cuba has more doctors per person than Canada", verdict="true", published=YESTERDAY),
    make_claim(15, "Las vacunas causan autismo en los niños", language="es"),
    make_claim(16, "Banks will be nationalised. All savings will be seized.\x1b[2J", published=YESTERDAY),
    make_claim(17, "Sunday buses in St Lucy will not end", **UNLABELLED, why_review=ReviewReason.DEBUNK),
    make_claim(18, "The HPV vaccine is mandatory for all schoolgirls in Trinidad and Tobago", published=YESTERDAY),
    make_claim(19, "Sweden has banned mandatory vaccination"),
]


@pytest.fixture(scope="module")
def released_harness(tmp_path_factory):
    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("check") / "workspace")
    release_rows(harness.root, ROWS)
    return harness


@pytest.fixture(scope="module")
def checker(released_harness):
    return Checker(released_harness.root)


@pytest.mark.parametrize(
    ("text", "verdict", "row_number"),
    [
        (GARLIC, "false", 1),
        ("You can cure dengue by drinking garlic tea", "false", 1),
        ("las vacunas causan autismo en los ninos", "false", 15),
        ("Does drinking garlic tea cure dengue?", "false", 1),
        (f"*Forwarded*\nGood morning family 🙏\n{GARLIC.upper()}!!!\nPlease share with everyone", "false", 1),
        (f"{BOILING}. {GARLIC}.", "false", 1),
        (f"Hi all. {BOILING}. God bless", "true", 2),
        ("Schools in Grenada are closed", "false", 5),
        ("Coconut oil lowers cholesterol", "disputed", 8),
        ("Sea moss reverses baldness", "partly_false", 12),
        ("Vaccines cause autism in children", "false", 15),
        ("Banks will be nationalised. All savings will be seized.\x1b[2J", "false", 16),
        ("Flour is up by 20 percent. Banks will be nationalised. All savings will be seized.\x1b[2J", "false", 16),
        ("Is the HPV vaccine mandatory for all schoolgirls in Trinidad and Tobago?", "false", 18),
        ("All schoolgirls in Trinidad and Tobago are required to get the HPV vaccine", "false", 18),
    ],
)
def test_same_claim_gets_the_verdict_and_cites_the_check(checker, text, verdict, row_number):
    answer = checker.check(text)
    assert answer.verdict == verdict
    assert ROWS[row_number - 1]["id"] in [
        match.id for match in answer.matches if match.cited and match.relation == "same"
    ]
    assert answer.matches[0].cited and len(answer.matches) >= 5


@pytest.mark.parametrize(
    ("text", "row_number", "relation", "reason"),
    [
        ("Drinking garlic tea does not cure dengue", 1, "opposite", REJECTED),
        ("Drinking garlic tea nah cure dengue", 1, "opposite", REJECTED),
        ("Drinking garlic tea cyaan cure dengue", 1, "opposite", REJECTED),
        ("Es falso que beber té de ajo cura el dengue", 1, "opposite", REJECTED),
        (f"They say that {GARLIC.lower()}. That is nonsense.", 1, "opposite", REJECTED),
        (f"❌ {GARLIC}", 1, "likely", MAY_REJECT),
        ("Drinking garlic tea causes dengue", 1, "related", "meaning"),
        ("Garlic tea is a cure for dengue", 1, "likely", "wording"),
        (f"{BOILING}. Papaya leaves cure it in two days.", 2, "same", None),
        (PAYOUT.replace("Jamaica", "Barbados"), 3, "related", "place"),
        (PAYOUT.replace("500", "5,000"), 3, "related", "number"),
        (STORM, 4, "likely", OUT_OF_DATE),
        ("Tsunami warning issued for Antigua", 6, "likely", OUT_OF_DATE),
        ("Lime juice melts belly fat", 9, "same", None),
        ("Acne is caused by mangoes", 10, "same", None),
        ("Mangoes are caused by acne", 10, "related", "roles"),
        ("Mangoes cause acne", 10, "same", None),
        ("Canada has more doctors per person than Cuba", 14, "related", "roles"),
    ],
)
def test_other_relations_are_unverified_and_list_the_check(checker, text, row_number, relation, reason):
    answer = checker.check(text)
    match = answer.matches[0]
    assert (answer.verdict, match.id, match.relation, match.why) == (
        "unverified",
        ROWS[row_number - 1]["id"],
        relation,
        reason,
    )


@pytest.mark.parametrize(
    ("text", "row_number"),
    [
        ("Drinking garlic tea rarely cures dengue", 1),
        ("Drinking garlic tea prevents dengue", 1),
        ("Why does drinking garlic tea cure dengue?", 1),
        ("Vaccination has been outlawed in Sweden", 19),
    ],
)
def test_another_degree_or_an_open_question_gets_no_verdict_and_lists_the_check(checker, text, row_number):
    answer = checker.check(text)
    assert (answer.verdict, answer.matches[0].id) == ("unverified", ROWS[row_number - 1]["id"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sunday buses in St Lucy will end", "covered without a rating"),
        ("Mangoes do not cause acne", "seems to reject a claim that reef-checks.test debunked"),
        (STORM, "looks like a claim that reef-checks.test rated False on 4 March 2021"),
        ("Drinking garlic tea causes dengue", "A similar claim has been checked"),
        (PAYOUT.replace("Jamaica", "Barbados"), "A similar claim has been checked"),
    ],
)
def test_reason_describes_the_best_match(checker, text, expected):
    assert expected in checker.check(text).reason


def test_a_message_is_answered_by_its_check_worthy_sentences(checker):
    unchecked_claim = "Unemployment in Belize rose by 12 percent last year."
    answer = checker.check(f"I hope the children enjoy their holidays. {GARLIC}. {unchecked_claim}")
    actual = [(finding.text, finding.verdict) for finding in answer.claims]
    assert (answer.verdict, actual) == ("false", [(f"{GARLIC}.", "false"), (unchecked_claim, "unverified")])


def test_message_cites_only_matches_with_its_verdict(released_harness, tmp_path):
    (tmp_path / "claims.txt").write_text(
        f"{BOILING}. You can cure dengue by drinking garlic tea.\n{BOILING}. Papaya cures it.\n"
    )
    output = (
        CliRunner()
        .invoke(app, ["-C", str(released_harness.root), "check", "--file", str(tmp_path / "claims.txt")])
        .stdout
    )
    rows = [line.split("\t") for line in output.splitlines()]
    assert [(row[0], row[3]) for row in rows] == [("false", ROWS[0]["url"]), ("unverified", "-")]


def test_a_new_model_gives_a_risk_and_no_verdict(released_harness, checker):
    initial_answer = checker.check("SHOCKING cure!")
    detector = build_detector("surface-only", Settings(), WorkspaceResources(checker.workspace))
    detector.fit(Examples(["MIRACLE cure!", "The port opened on time."] * 20, [1, 0] * 20))
    try:
        save_detector(detector, released_harness.root / CURRENT_MODEL)
        model_answer = checker.check("SHOCKING cure!")
    finally:
        shutil.rmtree(released_harness.root / CURRENT_MODEL)
    assert initial_answer.risk is None and model_answer.risk > 0.5 and model_answer.flagged
    assert initial_answer.verdict == model_answer.verdict == "unverified"


def test_news_rows_are_not_indexed(checker):
    answer = checker.check(ROWS[10]["text"])
    assert answer.verdict == "unverified" and ROWS[10]["id"] not in [match.id for match in answer.matches]


def test_an_answer_is_the_same_alone_in_a_batch_and_in_threads(checker):
    texts = [GARLIC, "", "🙏", f"{STORM}. {PAYOUT}.", "\x00\ud800 a", "Garlic tea is a cure for dengue", GARLIC]
    answers = list(checker.check_many(texts))
    with ThreadPoolExecutor(3) as executor:
        assert list(executor.map(checker.check, texts)) == answers
    assert [answer.text for answer in answers] == texts
    for answer in answers:
        scores = [match.score for match in answer.matches]
        assert scores == sorted(scores, reverse=True) and all(0 <= score <= 1 for score in scores)


def test_invalid_or_oversized_input_is_rejected_before_any_answer(checker):
    with pytest.raises(CaribcheckError, match="text 2 has 65,537 characters"):
        next(checker.check_many([GARLIC, "a" * (MAX_CHARACTERS + 1)]))
    for invalid_texts in (GARLIC, [None]):
        with pytest.raises(TypeError):
            next(checker.check_many(invalid_texts))


def test_check_command_prints_json_text_and_tsv(released_harness, tmp_path):
    (tmp_path / "claims.txt").write_text(f"{GARLIC}\n\n{STORM}\n")
    garlic_answer, blank_answer, storm_answer = released_harness.run_json("check", "--file", tmp_path / "claims.txt")
    assert [answer["verdict"] for answer in (garlic_answer, blank_answer, storm_answer)] == [
        "false",
        "unverified",
        "unverified",
    ]
    assert (garlic_answer["risk"], garlic_answer["release"], blank_answer["matches"]) == (None, "corpus-v1", [])
    expected = {
        "claim": STORM,
        "url": ROWS[3]["url"],
        "verdict": "false",
        "relation": "likely",
        "published": "2021-03-04",
    }
    assert expected.items() <= storm_answer["matches"][0].items()
    output = CliRunner().invoke(app, ["-C", str(released_harness.root), "check", ROWS[15]["text"]]).stdout
    assert output.startswith("Verdict  false") and ROWS[15]["url"] in output and "\x1b" not in output
    (tmp_path / "formula.txt").write_text("=1+1")
    row = (
        CliRunner()
        .invoke(app, ["-C", str(released_harness.root), "check", "--file", str(tmp_path / "formula.txt")])
        .stdout
    )
    assert row.startswith("unverified\t-\t'=1+1\t-\t")
    assert "either a claim or --file" in released_harness.expect_error("check")


def test_checker_reloads_after_releases_and_withdrawals(harness, monkeypatch):
    checker = Checker(harness.root)
    with pytest.raises(CaribcheckError, match="no release yet"):
        checker.check(GARLIC)
    # A file blocks the index directory; the release must still succeed.
    (harness.root / INDEX_DIR).parent.mkdir(exist_ok=True)
    (harness.root / INDEX_DIR).touch()
    workspace = release_rows(harness.root, ROWS[1:3])
    assert harness.run_git("tag") == "corpus-v1"
    (harness.root / INDEX_DIR).unlink()
    assert checker.check(GARLIC).verdict == "unverified"

    # The index is built in a subprocess, so the encoded texts are recorded in a file.
    log_path, compute_vectors = harness.root.with_name("encoded"), SentenceEncoder._compute_vectors

    def record_texts(self, texts):
        with log_path.open("a") as file:
            print(*texts, sep="\n", file=file)
        return compute_vectors(self, texts)

    monkeypatch.setattr(SentenceEncoder, "_compute_vectors", record_texts)
    release_rows(harness.root, [*ROWS[:3], make_claim(20, "Onions draw out fever")])
    assert log_path.read_text() == "Onions draw out fever\n"
    assert len(list((harness.root / INDEX_DIR / "checks").iterdir())) == 2
    answer = checker.check(GARLIC)
    assert (answer.verdict, answer.release) == ("false", "corpus-v2")

    add_review_batch(workspace, tombstones={ROW_PREFIX + ROWS[0]["id"]: "its publisher asked"})
    answer = checker.check(GARLIC)
    assert answer.verdict == "unverified" and ROWS[0]["url"] not in json.dumps(answer.as_json())

    shutil.rmtree(workspace / REVIEWS)
    stage_candidate(harness.root, [ROWS[10]]).get_records_path("validate").replace(workspace / POOL_CLAIMS)
    assert checker.check(GARLIC).matches == ()
    (workspace / POOL_CLAIMS).unlink()
    with pytest.raises(CaribcheckError, match="dvc pull"):
        checker.check(GARLIC)
