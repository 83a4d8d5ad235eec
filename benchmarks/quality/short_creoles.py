"""The share of short texts that `check` reads as a creole, without and with `correct_language`.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.short_creoles

Creole texts are the first words of held-out sentences. The other texts are real claims and headlines.
"""

import numpy as np

from benchmarks.markdown import print_header, print_row
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.language_id.detector import detect_languages
from caribcheck.nlp.language_id.short_creoles import MAX_WORD_COUNT, correct_language
from scripts.fit.datasets.common import get_data_directory, load_flores_test
from scripts.fit.language_profiles import read_columns

PREFIX_WORD_COUNT = 4
MAX_TEXT_COUNT = 1500


def load_test_sets() -> dict[str, list[str]]:
    directory = get_data_directory()
    sentences = {
        "ht, FLORES devtest": load_flores_test("ht"),
        "pap, FLORES devtest": load_flores_test("pap"),
        "jam, JamPatoisNLI test": read_columns(directory, "jampatoisnli/*-test.csv", "premise"),
    }
    claims = {
        "en, CoAID": read_columns(directory, "coaid/*/*COVID-19.csv", "title"),
        "es, ColombiaCheck": read_columns(directory, "colombiacheck/*_verificado.csv", "afirmacion_verificada"),
        "fr, AFP": read_columns(directory, "afp_factuel/*.csv", "claimReview_claimReviewed", delimiter=";"),
    }
    prefixes = {
        name: [" ".join(text.split()[:PREFIX_WORD_COUNT]) for text in texts] for name, texts in sentences.items()
    }
    return prefixes | {
        name: [text for text in texts if len(text.split()) <= MAX_WORD_COUNT][:MAX_TEXT_COUNT]
        for name, texts in claims.items()
    }


def main() -> None:
    print_header("Texts", "n", "Detector", "Corrected")
    for name, texts in load_test_sets().items():
        detected = [detection.language for detection in detect_languages(texts)]
        corrected = list(map(correct_language, texts, detected))
        print_row(name, len(texts), *(f"{np.isin(codes, list(CREOLES)).mean():.3f}" for codes in (detected, corrected)))


if __name__ == "__main__":
    main()
