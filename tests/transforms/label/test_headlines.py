"""Tests headline classification and claim extraction. The sentences are model-written."""

import re
import time

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.records.verdicts import get_verdict
from caribcheck.transforms.label.headlines import ParsedHeadline, parse_headline
from caribcheck.transforms.label.rated_claims import extract_rated_claim, strip_verdict

DEBUNKS = [
    ("It is false that ", "garlic, ginger and lime cure dengue"),
    ("It is false that ", "St. Lucia imposes an 8:00 curfew"),
    ("It is false that ", "the government of Trinidad and Tobago bans doubles"),
    ("Fact check: It is false that ", "the vaccines do not work"),
    ("Es falso que ", "el gobierno regale $1,000"),
    ("Il est faux que ", "le port ferme lundi"),
    ("Il est faux qu’", "un tsunami approche"),
    ("Het is niet waar dat ", "de luchthaven sluit"),
    ("Se pa vre ke ", "lekòl yo ap fèmen lendi"),
    ("No ta bèrdat ku ", "skolnan ta sera mañan"),
]
TAGS = [
    "FAKE NEWS: ",
    "Fake news - ",
    "[FALSE] ",
    "FALSO: ",
    "INTOX\xa0: ",
    "NEPNIEUWS: ",
    "Se pa vre: ",
    "FO NOUVÈL: ",
]


@pytest.mark.parametrize(("prefix", "claim"), DEBUNKS)
def test_claim_is_extracted_from_debunk(prefix, claim):
    assert parse_headline(prefix + claim) == ParsedHeadline("debunk", claim[0].upper() + claim[1:])


@pytest.mark.parametrize(
    ("correction", "claim"),
    [
        ("No, garlic does not cure dengue", "Garlic cures dengue"),
        ("Fact check: No, garlic does not cure dengue", "Garlic cures dengue"),
        ("No, Garlic Doesn’t Wash Dengue Away", "Garlic Washes Dengue Away"),
        ("NO, THE MAYOR DID NOT BAN TRAVEL", "THE MAYOR BANNED TRAVEL"),
        ("No, the mayor didn't say schools will close", "The mayor said schools will close"),
        ("No, the ship did not carry arms", "The ship carried arms"),
        ("No, masts do not spread the virus", "Masts spread the virus"),
        ("No, the port won't close on Monday", "The port will close on Monday"),
        ("No, you can't catch dengue from rain", "You can catch dengue from rain"),
        ("No, no hay toque de queda en Ponce", "Hay toque de queda en Ponce"),
        ("Non, l'ail ne protège pas de la dengue", "L'ail protège de la dengue"),
        ("Non, ce n’est pas le port de Cayenne", "C'est le port de Cayenne"),
        ("Non, le vaccin ne contient pas de puces", "Le vaccin contient des puces"),
        ("Non, lekòl yo p ap fèmen lendi", "Lekòl yo ap fèmen lendi"),
        ("Non, majistra a pa t demisyone", "Majistra a te demisyone"),
        ("Nee, de scholen sluiten niet", "De scholen sluiten"),
        ("Nò, gobièrnu no ta duna plaka pa tur hende", "Gobièrnu ta duna plaka pa tur hende"),
    ],
)
def test_refuted_claim_is_recovered_only_from_a_fact_checkers_correction(correction, claim):
    assert parse_headline(correction, is_fact_checker=True) == ParsedHeadline("debunk", claim)
    assert parse_headline(correction) == ParsedHeadline("review", correction)


FRAGMENTS = [
    "the port",
    "is",
    "not",
    "isn't",
    "does not",
    "never",
    "no",
    "close",
    "open",
    "today",
    "won't",
    "who",
    "and",
]


@given(st.lists(st.sampled_from(FRAGMENTS), min_size=3, max_size=7))
def test_a_recovered_claim_had_exactly_one_negation(fragments):
    negation_pattern = re.compile(r"\b(not|never|no)\b|n't")
    result = parse_headline("No, " + " ".join(fragments), is_fact_checker=True)
    assert result.kind in ("debunk", "review")
    if result.kind == "debunk":
        assert len(negation_pattern.findall(" ".join(fragments))) == 1 and not negation_pattern.search(
            result.claim.lower()
        )


def test_quotation_marks_are_stripped_from_claim():
    assert parse_headline("Es falso que “el puerto cierra mañana”") == ParsedHeadline(
        "debunk", "El puerto cierra mañana"
    )


@pytest.mark.parametrize(
    "headline",
    [
        "FAKE NEWS: The bridge is standing",
        "FAKE NEWS: Schools will close on Monday",
        "FALSO: “El puerto cierra mañana”",
        "Port to close on Monday: FALSE",
        "Se pa vre lekòl yo ap louvri lendi",
        "It is false that the bridge fell and traffic flows",
        "FAKE NEWS: Schools are not closing",
        "FAKE NEWS: Schools aren’t closing",
        "FAKE NEWS: Schools remain open",
        "FAKE NEWS: The vaccine is safe",
        "FAKE NEWS: Schools closing Monday – Ministry",
        "Fake news: minister warns against sharing voice note",
        "Fake news: how to spot it",
        "Fake news: a Caribbean headache",
        "‘Fake news’: Mayor walks out of meeting",
        "False! Schools open on Monday",
        "FO NOUVÈL: Lekòl yo pa fèmen",
        "FALSO: No habrá toque de queda",
        "It is false that the port is closing, says minister",
        "Es falso que el puerto cierre; abre el lunes",
        "It is false that the port is shut. Ships docked today",
        "No, the vaccine is safe",
        "No, no one died in the quake",
        "No, not all ports are closed",
        "No, I am not resigning",
        "No, people who are not vaccinated can travel",
        "No, garlic does not cure dengue and can harm you",
        "No, the vaccine does not really work",
        "No, the port is not refusing ships with no flag",
        "No, los turistas no vacunados pueden viajar",
        "No, el puerto no cierra ni mañana",
        "Non, le vaccin ne contient pas de graphène",
        "Non, le port n'est pas toujours fermé",
        "Nee, niet-gevaccineerden mogen reizen",
        "Se pa vre lekòl yo pa fèmen",
        "Se pa vre, lekòl yo ap louvri lendi",
        "Séisme : non, le pont tient",
        "Ministry denies curfew plan",
        "Does bush tea cure dengue?",
        "Fact check: the water tax",
        "Curfew rumour: FALSE",
        "FAKE NEWS: Schools open on Monday",
        "NOT TRUE - Mayor Jane Example",
        "FAKE: Customs seizes 2,000 shoes",
        "Falso - Ministerio de Salud Pública",
        "Es falso que habrá apagón dice la empresa",
        "It is not true that I took a bribe",
        "It is false that schools will close and classes continue",
        "No, experts say garlic does not cure dengue",
        "SCAM: A bank is giving away $50,000",
        "❌ Schools will close on Monday",
        "#FakeNews Schools will close on Monday",
        "Is garlic a cure for dengue",
        "Voice note about a curfew is fake",
    ],
)
def test_ambiguous_polarity_goes_to_review(headline):
    assert parse_headline(headline, is_fact_checker=True) == ParsedHeadline("review", headline)


@pytest.mark.parametrize(
    "headline",
    [
        "Man held with fake passport",
        "No new cases today",
        "False-positive tests delay flights",
        "False alarm: airport reopens",
        "No. 1 seed wins again",
        "Opinion poll puts mayor ahead",
        "Arrestan a falso médico",
    ],
)
def test_ordinary_headline_is_news(headline):
    assert parse_headline(headline) == ParsedHeadline("news", headline)


@pytest.mark.parametrize(
    ("section", "kind"),
    [
        ("/opinion/2022/x", "not_news"),
        ("/2022/x Columnas", "not_news"),
        ("/2022/x Letters to the Editor", "not_news"),
        ("Opinión", "not_news"),
        ("/fact-check/x", "review"),
        ("/news/opinion-poll-puts-mayor-ahead News", "news"),
    ],
)
def test_section_determines_headline_kind(section, kind):
    assert parse_headline("The port needs a new crane", section).kind == kind


@pytest.mark.parametrize(
    "headline",
    ["Editorial | A new crane", "A new crane (Sponsored)", "OPINION A new crane", "Jane Example | A new crane", " "],
)
def test_opinion_and_sponsored_headlines_are_not_news(headline):
    assert parse_headline(headline).kind == "not_news"


@pytest.mark.parametrize("tag", ["FALSE: ", "Faux : ", "[Engañoso] ", "Mostly true – ", "FALSE: FAKE NEWS: "])
def test_verdict_tags_are_stripped(tag):
    assert strip_verdict(f"{tag}the port is not closing") == "The port is not closing"


@pytest.mark.parametrize(
    "claim", ["False-positive tests abound", "Mayor: port to close", "FALSE:", "Attention: port to close", "a claim"]
)
def test_other_claims_are_unchanged(claim):
    assert strip_verdict(claim) == claim


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("FAKE NEWS! The port will close", "The port will close"),
        ("The port will close - FALSE", "The port will close"),
        ("Fact check: The port will close", "The port will close"),
        ("Es engañoso que el puerto cierre", "El puerto cierre"),
        ("Falso que el puerto cierre", "El puerto cierre"),
        ("Vaccines do not work", "Vaccines do not work"),
        ("Fact check: No, the port did not close", None),
        ("FAKE NEWS: The port is not closing", None),
        ("No evidence that the port will close", None),
        ("Ministry denies plan to close the port", None),
    ],
)
def test_false_rating_applies_to_claim_and_not_to_correction(text, claim):
    assert extract_rated_claim(text, "false") == claim


@given(st.sampled_from(TAGS), st.lists(st.sampled_from(FRAGMENTS), max_size=7), st.booleans())
def test_text_after_a_tag_gets_no_label(tag, fragments, is_fact_checker):
    assert parse_headline(tag + " ".join(fragments), "", is_fact_checker).kind == "review"


@given(st.sampled_from([prefix for prefix, _ in DEBUNKS]), st.text())
def test_nothing_after_a_debunk_opening_is_news(prefix, remainder):
    assert parse_headline(prefix + remainder).kind != "news"


@given(st.text(), st.text())
def test_only_a_debunk_changes_the_headline(headline, section):
    result = parse_headline(headline, section)
    assert result.kind == "debunk" or result.claim == headline


@pytest.mark.parametrize("fragment", ["FALSE: ", "a, ", " ", "(", "/", "x"])
def test_long_input_takes_linear_time(fragment):
    text = "FALSE: " + fragment * 20_000
    start = time.process_time()
    parse_headline(text, text)
    parse_headline("It is false that " + fragment * 20_000)
    strip_verdict(text)
    assert time.process_time() - start < 2


@pytest.mark.slow
def test_claims_recovered_from_real_debunks_are_rated_false(real_data):
    checks = pd.read_csv(real_data / "afp_factuel/output_dev_afpfactuel.csv", sep=";").dropna(subset="extra_title")
    kinds = checks["extra_title"].map(lambda title: parse_headline(title, is_fact_checker=True).kind)
    verdicts = (
        checks.loc[kinds == "debunk", "rating_alternateName"].dropna().map(get_verdict).value_counts(normalize=True)
    )
    assert kinds.eq("debunk").sum() > 200 and verdicts["false"] > 0.85 and "true" not in verdicts
