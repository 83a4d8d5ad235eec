"""Tests of language detection. The sentences in this file are model-written."""

import csv
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.text.normalize import fold_text
from caribcheck.nlp.language_id.detector import BATCH_SIZE, Detection, detect_languages

SENTENCES = [
    ("en", "Ministry denies that schools will close next week"),
    ("es", "El gobierno niega que las escuelas vayan a cerrar"),
    ("fr", "Le préfet dément la fermeture des écoles"),
    ("nl", "Minister ontkent dat de scholen volgende week sluiten"),
    ("ht", "Gouvènman an di lekòl yo p ap fèmen semèn pwochèn"),
    ("pap", "Gobièrnu ta bisa ku e skolnan no ta sera otro siman"),
    ("pap", "Gobierno ta bisa cu e scolnan no ta cera otro siman"),
    ("jam", "Di govament seh di pickney dem nuh haffi go a school"),
    ("jam", "Di govament se di pikni dem no afi go a skuul tumaro"),
    ("gcf", "Sé timoun-la pé ké ay lékòl dèmen, yo ka rété akaz"),
    ("pt", "O governo nega que as escolas vão fechar na próxima semana"),
    ("de", "Die Regierung bestreitet, dass die Schulen geschlossen werden"),
    ("it", "Il governo nega che le scuole chiuderanno la prossima settimana"),
    ("ru", "Правительство отрицает, что школы будут закрыты"),
    ("hi", "सरकार ने कहा कि स्कूल बंद नहीं होंगे"),
    ("zh", "新冠疫苗 COVID-19 不会改变你的基因"),
    ("zh", "政府否認學校將於下週關閉"),
    ("ja", "ワクチンは安全です"),
    ("ko", "백신은 안전합니다"),
]
TEXTS = st.one_of(st.text(st.characters()), st.sampled_from([text for _, text in SENTENCES]))


def detect_language(text, declared_language=None):
    return detect_languages([text], [declared_language])[0].language


@pytest.mark.parametrize(("code", "text"), SENTENCES)
def test_detection_ignores_case_and_accents(code, text):
    assert [detect_language(text), detect_language(text.upper()), detect_language(fold_text(text))] == [code] * 3


@pytest.mark.parametrize(("code", "text"), SENTENCES)
def test_text_overrides_the_declared_language(code, text):
    assert detect_language(text, "fr") == detect_language(text, "en") == code


@pytest.mark.parametrize("text", ["Nicolás Maduro meets Miguel Díaz-Canel", "Jovenel Moïse Visits Cap-Haïtien", "Cuba"])
def test_names_keep_the_declared_language(text):
    assert detect_language(text, "en") == detect_language(text, "en-JM") == "en"


@pytest.mark.parametrize("text", ["Jamaica is under curfew", "JAMAICA WILL BAN CASH", "Jamaican police arrest pastor"])
def test_english_about_jamaica_is_english(text):
    assert [detect_language(text), detect_language("Jamaica people dem nuh waan di vaccine")] == ["en", "jam"]


def test_declared_language_resolves_ambiguous_text():
    assert [detect_language("Festival", code) for code in ("en", "es", "fr", "nl")] == ["en", "es", "fr", "nl"]


def test_a_declared_language_without_a_profile_is_ignored():
    assert detect_languages([SENTENCES[0][1]], ["srn"]) == detect_languages([SENTENCES[0][1]])


@pytest.mark.parametrize("text", ["", " \n", "12:30 (45%)", "❤️🇯🇲", "\0\ud800", "https://example.org/news", "ሰላም ለዓለም"])
def test_no_letters_or_an_unknown_script_is_undetermined(text):
    assert detect_languages([text], ["en"]) == [Detection("und", 0.0)]
    assert detect_languages([text, SENTENCES[0][1]], ["en", "en"])[0] == Detection("und", 0.0)


def test_links_tags_and_a_foreign_word_do_not_count():
    assert (
        detect_language("Lekòl yo fèmen jodi a https://example.org/the-schools-are-closed #BreakingNews @TheNews")
        == "ht"
    )
    assert detect_language("The laboratory in Wuhan (武汉) leaked the virus") == "en"


def test_batches_keep_texts_and_declared_languages_aligned():
    assert detect_languages([]) == []
    languages = ["en", "es", "fr"] * BATCH_SIZE
    assert [result.language for result in detect_languages(["Festival"] * len(languages), languages)] == languages


def test_a_huge_text_takes_little_memory():
    texts = ["the schools are closed " * 10**6, "a" * 10**7]
    detect_languages(["load"])
    tracemalloc.start()
    result = detect_languages(texts)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result[0].language == "en"
    assert peak_bytes < 10**7


@given(st.lists(st.tuples(TEXTS, st.sampled_from([None, "en", "ht", "", "und"])), max_size=5))
def test_detection_does_not_depend_on_other_texts_in_the_batch(pairs):
    result = detect_languages([text for text, _ in pairs], [code for _, code in pairs])
    assert result == [detect_languages([text], [code])[0] for text, code in pairs]
    assert all(0.5 <= confidence <= 1 or (code, confidence) == ("und", 0) for code, confidence in result)


@given(TEXTS)
def test_declaring_the_detected_language_never_lowers_confidence(text):
    [baseline_result] = detect_languages([text])
    [declared_result] = detect_languages([text], [baseline_result.language])
    assert declared_result.language == baseline_result.language
    assert declared_result.confidence >= baseline_result.confidence


@pytest.mark.parametrize(
    ("code", "flores_code"), [("en", "eng"), ("es", "spa"), ("fr", "fra"), ("nl", "nld"), ("ht", "hat"), ("pap", "pap")]
)
@pytest.mark.slow
def test_accuracy_on_flores(real_data, code, flores_code):
    lines = (real_data / "flores200" / f"{flores_code}_Latn.devtest").read_text(encoding="utf-8").splitlines()
    for texts, min_accuracy in ((lines, 0.99), ([" ".join(line.split()[:6]) for line in lines], 0.96)):
        assert sum(result.language == code for result in detect_languages(texts)) >= min_accuracy * len(texts)


@pytest.mark.parametrize(
    ("pattern", "column", "separator"),
    [
        ("coaid/*/*.csv", "title", ","),
        ("puerto_rico_news/*.csv", "title", ","),
        ("afp_factuel/*.csv", "extra_title", ";"),
    ],
)
@pytest.mark.slow
def test_real_headlines_are_rarely_detected_as_creole(real_data, pattern, column, separator):
    titles = set()
    for path in real_data.glob(pattern):
        with path.open(encoding="utf-8-sig", newline="") as file:
            titles |= {row[column] for row in csv.DictReader(file, delimiter=separator) if row[column]}
    error_count = sum(
        result.language in {"ht", "pap", "jam", "gcf", "und"} for result in detect_languages(sorted(titles))
    )
    assert error_count < 0.005 * len(titles)
