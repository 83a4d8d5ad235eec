"""Compares the accuracy of the language detector with langdetect's.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.language
"""

import tempfile
from collections import Counter
from pathlib import Path
from unittest import mock

from benchmarks.markdown import print_header, print_row
from benchmarks.stock import peers
from caribcheck.core.text.normalize import fold_text
from caribcheck.nlp.language_id import detector
from scripts.fit.datasets.common import get_data_directory, load_flores_test
from scripts.fit.language_profiles import (
    assign_split,
    load_profile_texts,
    normalize_spelling,
    read_columns,
    write_profiles,
)

FLORES = ("en", "es", "fr", "nl", "ht", "pap", "pt")
# The incorrect declared language with which each language is tested.
SITE_LANGUAGE = {
    "en": "es",
    "es": "en",
    "fr": "en",
    "nl": "en",
    "ht": "fr",
    "pap": "nl",
    "pt": "es",
    "jam": "en",
    "gcf": "fr",
}


def load_headlines(data_dir: Path) -> list[tuple[str, str, list[str]]]:
    french_texts = read_columns(
        data_dir, "afp_factuel/*.csv", "claimReview_claimReviewed", "extra_title", delimiter=";"
    )
    return [
        ("CoAID titles", "en", read_columns(data_dir, "coaid/*/*.csv", "title")),
        ("Poynter claims", "en", read_columns(data_dir, "poynter_ifcn/data.csv", "What did you fact-check?")),
        ("Puerto Rico headlines", "es", read_columns(data_dir, "puerto_rico_news/*.csv", "title")),
        ("AFP claims and headlines", "fr", french_texts),
    ]


def truncate_texts(texts: list[str]) -> list[str]:
    return [" ".join(text.split()[:6]) for text in texts]


def detect_codes(texts: list[str], declared_language: str | None = None) -> list[str]:
    return [detection.language for detection in detector.detect_languages(texts, [declared_language] * len(texts))]


def print_accuracy(name: str, language: str, texts: list[str]) -> None:
    short_texts = truncate_texts(texts)
    uppercase_texts = [fold_text(text).upper() for text in short_texts]
    runs = (
        detect_codes(texts),
        detect_codes(short_texts),
        detect_codes(uppercase_texts),
        detect_codes(texts, SITE_LANGUAGE[language]),
        peers.detect_languages(short_texts),
    )
    print_row(language, name, len(texts), *(f"{run.count(language) / len(run):.3f}" for run in runs))


def main() -> None:
    data_dir = get_data_directory()
    texts = load_profile_texts(data_dir)
    training_texts = {
        normalize_spelling(text) for profile in texts.values() for text in profile if assign_split(text) != "test"
    }

    def drop_training_texts(candidates: list[str]) -> list[str]:
        return [text for text in candidates if normalize_spelling(text) not in training_texts]

    columns = "Language", "Test set", "n", "Whole", "Six words", "Six, capitals", "Misdeclared", "langdetect, six"
    print_header(*columns)
    for language in FLORES:
        print_accuracy("FLORES devtest", language, load_flores_test(language))
    patois_texts = drop_training_texts(read_columns(data_dir, "jampatoisnli/*-test.csv", "premise"))
    print_accuracy("JamPatoisNLI test", "jam", patois_texts)
    for name in ("pap-aruba", "jam-cassidy", "gcf"):
        print_accuracy(f"Held-out tenth of `{name}`", name.split("-")[0], drop_training_texts(texts[name]))

    # These languages were tested above on a source that they were fitted on, so fit again without it.
    print_header(*columns)
    tatoeba = read_columns(data_dir, "creoleval_tatoeba/jam-eng.tsv", "source_sent", delimiter="\t")
    everyday_texts = [text for text in texts["jam-everyday"] if text not in tatoeba]
    nli_overrides = {"jam-cassidy": [], "jam-everyday": everyday_texts}
    short_texts = [text for text in texts["jam-everyday"] if text in tatoeba]
    for language, name, test_texts, overrides in [
        ("nl", "FLORES devtest, without FLORES dev", load_flores_test("nl"), {"nl": [], "pt": []}),
        ("pt", "FLORES devtest, without FLORES dev", load_flores_test("pt"), {"nl": [], "pt": []}),
        ("jam", "CreoleVal's short lines, from JamPatoisNLI alone", short_texts, nli_overrides),
        ("jam", "CreoleVal's long lines, from JamPatoisNLI alone", texts["jam-cassidy"], nli_overrides),
        ("jam", "JamPatoisNLI test, from CreoleVal alone", patois_texts, {"jam-cassidy": tatoeba, "jam-everyday": []}),
    ]:
        with tempfile.TemporaryDirectory() as directory, mock.patch.object(detector, "PROFILES_DIR", Path(directory)):
            write_profiles(
                Path(directory),
                {profile: profile_texts for profile, profile_texts in (texts | overrides).items() if profile_texts},
            )
            print_accuracy(name, language, test_texts)

    print_header("Test set", "n", "Right", "Called a creole or `und`", "Right, declared", "Creole or `und`, declared")
    for name, language, titles in load_headlines(data_dir):
        titles = drop_training_texts(titles)
        cells = []
        for declared_language in (None, language):
            code_counts = Counter(detect_codes(titles, declared_language))
            creole_count = sum(code_counts[code] for code in ("ht", "pap", "jam", "gcf", "und"))
            cells += [f"{code_counts[language] / len(titles):.4f}", creole_count]
        print_row(name, len(titles), *cells)


if __name__ == "__main__":
    main()
