"""Tests of word alignment and of the glossaries that it learns. The sentences in this file are model-written."""

import gzip
import json
import re
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.crawlers.datasets.parallel_corpora import SentencePair, read_flores, read_pairs, select_corpora
from caribcheck.nlp.creoles.cognates import CognateIndex
from caribcheck.nlp.creoles.glossary import GLOSSARIES_DIR, Glossary, GlossaryTables, load_glossary
from caribcheck.nlp.creoles.languages import CREOLES
from scripts.fit.creole_glossaries import learn_glossaries, read_seeds
from scripts.fit.word_alignment import align_sentences

PAIRS = [
    *[SentencePair("ht", "Yon chat dòmi", "A cat sleeps"), SentencePair("ht", "Yon chen dòmi", "A dog sleeps")] * 9,
    *[SentencePair("ht", "Yon chat kouri", "A cat runs"), SentencePair("ht", "Yon chen kouri", "A dog runs")] * 9,
    # A loose translation, from which the glossary must not learn that "pa dòmi" means "awake".
    *[SentencePair("ht", "Li pa dòmi", "He is awake")] * 5,
    SentencePair("fr", "tuberculose", "tuberculosis"),
    SentencePair("pap", "E kachó ta drumi", "The dog sleeps"),
    SentencePair("jam", "Di dawg a sleep", "The dog is sleeping"),
    SentencePair("gcf", "Chyen-la ka dòmi", "Le chien dort", "fr"),
]


@pytest.fixture(scope="module")
def glossaries():
    tables_by_language = learn_glossaries(PAIRS, {"en": {}, "es": {}, "nl": {}, "fr": {"rhumatisme": "rheumatism"}})
    return {code: Glossary(tables, CREOLES[code].phonetic_key) for code, tables in tables_by_language.items()}


def test_alignment_handles_reversed_word_order():
    glosses = {"ba": "red", "ko": "fish", "mi": "swims", "zu": "slowly", "tu": "home"}
    table = align_sentences(
        [(words, [glosses[word] for word in words[::-1]]) for words in permutations(glosses, 3)], str, str
    )
    assert {word: table[word].translation for word in glosses} == glosses


def test_non_compositional_phrase_is_learned():
    pairs = [("ba ko", "shark")] * 4 + [("ba", "red"), ("ko", "fish"), ("mi", "swims")] * 4
    table = align_sentences([(text.split(), translation.split()) for text, translation in pairs], str, str)
    glossary = Glossary(GlossaryTables({phrase: entry.translation for phrase, entry in table.items()}, {}), str)
    assert glossary.gloss_text("ba ko mi, ko ba") == "shark swims, fish red"


@pytest.mark.parametrize(
    ("language", "text", "gloss"),
    [
        ("ht", "Chen an pa dòmi.", "Dog not sleeps."),
        ("ht", "CHAT LA PA JANM KOURI", "cat never runs"),
        ("ht", "Lay geri tibèkiloz", "Garlic cures tuberculosis"),
        ("ht", "Lay geri rimatis", "Garlic cures rheumatism"),
        ("ht", "1,500 chen, Jamayik", "1,500 dog, Jamaica"),
        (
            "ht",
            "NASA, Bill Gates, COVID-19: https://a.example/pa-la",
            "NASA, Bill Gates, COVID-19: https://a.example/pa-la",
        ),
        ("pap", "Bakunanan no ta kura dengue", "Vaccine not cures dengue"),
        ("pap", "Vacuna pa Kòrsou", "Vaccine for Curaçao"),
        ("jam", "Pickney cyaan ketch dengue", "Children cannot catch dengue"),
        ("gcf", "Vaksen-la pa ka tchouyé", "Vaccine not kills"),
    ],
)
def test_gloss_preserves_negations_names_and_numbers(glossaries, language, text, gloss):
    assert glossaries[language].gloss_text(text) == gloss


@pytest.mark.parametrize("language", CREOLES)
def test_shipped_glossary_has_the_current_seeds(language):
    phrases, _ = json.loads(gzip.decompress((GLOSSARIES_DIR / f"{language}.json.gz").read_bytes()))
    assert dict(read_seeds(language)).items() <= phrases.items(), "run scripts.fit.creole_glossaries"


@pytest.mark.parametrize(
    ("language", "text", "gloss"),
    [
        ("jam", "Di govament a go gi evrybody 10,000 dollar", "The government will give everyone 10,000 dollar"),
        ("jam", "Dem don't know, an it isn't true", "They don't know, and it isn't true"),
        ("jam", "Usain Bolt neva dead", "Usain Bolt never dead"),
        ("jam", "We nuh drink di wata", "We not drink the water"),
        ("jam", "Andrew Holness naa go open school", "Andrew Holness will not open school"),
        ("jam", "Gyaalik kyaahn kyuor denggi", "Garlic cannot cures dengue"),
        ("ht", "Jovenel Moïse pa t janm siyen", "Jovenel Moïse never signed"),
        ("pap", "Konofló no ta kura dengue den dos dia", "Garlic not cures dengue in two days"),
        ("gcf", "Vaksen-an pa ka tjwé moun Matinik", "Vaccine not kills people Martinique"),
    ],
)
def test_shipped_glossary_glosses_messages(language, text, gloss):
    assert load_glossary(language).gloss_text(text) == gloss


@given(st.sampled_from(list(CREOLES)), st.text() | st.text("pa lantèò'-.,0189Kİß\u0301_\n"))
def test_gloss_of_any_text_preserves_numbers(glossaries, language, text):
    assert re.findall("[0-9]+", glossaries[language].gloss_text(text)) == re.findall("[0-9]+", text)


@pytest.mark.parametrize(
    ("language", "loanword", "source"),
    [("ht", "vaksinasyon", "vaccination"), ("ht", "pwoblèm", "problème"), ("pap", "infekshon", "infección")],
)
def test_loanword_and_source_share_a_phonetic_key(language, loanword, source):
    assert (
        CREOLES[language].phonetic_key(loanword)
        == CREOLES[language].loanword_key(source)
        != CREOLES[language].phonetic_key("dengue")
    )


def compute_lcs_length(left, right):
    row = [0] * (len(right) + 1)
    for left_letter in left:
        previous_row = row[:]
        for index, right_letter in enumerate(right):
            row[index + 1] = (
                previous_row[index] + 1 if left_letter == right_letter else max(previous_row[index + 1], row[index])
            )
    return row[-1]


@given(st.lists(st.text("abc", max_size=23).map("a{}".format), min_size=2, max_size=6))
def test_nearest_key_maximizes_lcs_similarity(keys):
    query, *candidates = keys
    similarities = {key: 2 * compute_lcs_length(query, key) / len(query + key) for key in candidates}
    best_key = max(similarities, key=similarities.get)
    assert CognateIndex({key: key for key in candidates}).find_nearest_gloss(query, 0.7) == (
        best_key if similarities[best_key] >= 0.7 else None
    )


def test_unknown_pair_set_is_reported():
    with pytest.raises(CaribcheckError, match="unknown `creoles` data set 'flores'; use flores200"):
        select_corpora(["flores"])


@pytest.mark.slow
def test_training_pairs_do_not_overlap_the_test_set(real_data):
    training_texts = {
        normalize_phrase(text) for name in select_corpora(None) for pair in read_pairs(name) for text in pair[1:3]
    }
    test_texts = {
        normalize_phrase(text) for language in ("en", "ht", "pap") for text in read_flores(language, "devtest")
    }
    assert len(training_texts) > 30_000 and not training_texts & test_texts
