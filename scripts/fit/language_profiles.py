"""Counts the character n-grams of the region's languages and writes them to caribcheck/nlp/language_id/profiles.

CARIBCHECK_DATASETS=DIR python -m scripts.fit.language_profiles
"""

import csv
import json
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from caribcheck.core.text.normalize import clean_text
from caribcheck.nlp.language_id.detector import NGRAM_ORDER, PROFILES_DIR, tokenize_words
from scripts.fit.datasets.common import get_data_directory, load_tico

NGRAMS_PER_PROFILE = 16_000


def read_columns(directory: Path, pattern: str, *keys: str | int, delimiter: str = ",") -> list[str]:
    """Returns the distinct cells of the columns `keys`: names, or indices in files without a header."""
    paths = sorted(directory.glob(pattern))
    if not paths:
        raise FileNotFoundError(directory / pattern)
    cells: list[str] = []
    for path in paths:
        with path.open(encoding="utf-8-sig", newline="") as file:
            quoting = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
            rows = csv.reader(file, delimiter=delimiter, quoting=quoting)
            header = next(rows) if isinstance(keys[0], str) else []
            indices = [header.index(key) if isinstance(key, str) else key for key in keys]
            cells += [row[index] for row in rows for index in indices if index < len(row)]
    return list(dict.fromkeys(filter(None, map(clean_text, cells))))


def load_profile_texts(data_dir: Path) -> dict[str, list[str]]:
    """Returns each profile's texts. FLORES devtest, CoAID, Poynter, AFP and Puerto Rico's news are held out."""

    def read_tsv(pattern: str, key: str | int) -> list[str]:
        return read_columns(data_dir, pattern, key, delimiter="\t")

    # The Jamaican file mixes Wikipedia, in the Cassidy spelling, with Tatoeba's sentences, mostly in the everyday one.
    jamaican_texts = read_tsv("creoleval_tatoeba/jam-eng.tsv", "source_sent")
    return {
        "en": [english_text for _, english_text in load_tico("fr")]
        + read_tsv("mit_haiti/ht-en.src", 1)
        + read_tsv("creoleval_tatoeba/*-eng*.tsv", "gold_sent")
        + read_columns(data_dir, "constraint2021/Constraint_Train.csv", "tweet"),
        "es": [text for text, _ in load_tico("es")]
        + read_tsv("mit_haiti/ht-es.src", 1)
        + read_columns(data_dir, "checkthat2021_es/*.csv", "tweet_text"),
        "fr": [text for text, _ in load_tico("fr")]
        + read_tsv("mit_haiti/ht-fr.src", 1)
        + read_tsv("creoleval_tatoeba/gcf-fra.tsv", "gold_sent"),
        # Only FLORES has these two. With langdetect's trigrams alone, short Portuguese is classified as Spanish.
        "nl": read_tsv("flores200/nld_Latn.dev", 0),
        "pt": read_tsv("flores200/por_Latn.dev", 0),
        "ht": read_tsv("mit_haiti/ht_monolingual.txt", 0)
        + read_tsv("mit_haiti/ht-*.trg", 1)
        + read_tsv("creoleval_tatoeba/hat-*.tsv", "source_sent"),
        "pap-aruba": read_tsv("pap_en_croes/pap_en.tsv", 0),
        "pap-curacao": read_tsv("creoleval_tatoeba/pap-*.tsv", "source_sent"),
        "jam-cassidy": [text for text in jamaican_texts if len(text) > 40],
        "jam-everyday": [text for text in jamaican_texts if len(text) <= 40]
        + read_columns(data_dir, "jampatoisnli/*-train.csv", "premise", "hypothesis")
        + read_columns(data_dir, "jampatoisnli/*-val.csv", "premise", "hypothesis"),
        "gcf": read_tsv("creoleval_tatoeba/gcf-*.tsv", "source_sent"),
    }


def normalize_spelling(text: str) -> str:
    return " ".join(tokenize_words(text)).lower()


def assign_split(text: str) -> str:
    """Returns a deterministic split: 80% `fit`, 10% `tune` (for the constants) and 10% `test`."""
    return {0: "tune", 1: "test"}.get(zlib.crc32(normalize_spelling(text).encode()) % 10, "fit")


def count_ngrams(texts: Iterable[str]) -> dict[str, int]:
    """Returns the most frequent n-grams inside words, where a space marks a word boundary."""
    ngram_counts: Counter[str] = Counter()
    for word, frequency in Counter(word.lower() for text in texts for word in tokenize_words(text)).items():
        padded_word = f" {word} "
        for size in range(1, NGRAM_ORDER + 1):
            for start in range(len(padded_word) - size + 1):
                ngram_counts[padded_word[start : start + size]] += frequency
    del ngram_counts[" "]
    # Ties go to the shorter n-gram, so that none is kept without the shorter ones that it backs off to.
    return dict(
        sorted(sorted(ngram_counts.items(), key=lambda item: (-item[1], len(item[0]), item[0]))[:NGRAMS_PER_PROFILE])
    )


def write_profiles(directory: Path, profiles: dict[str, list[str]]) -> None:
    for name, texts in profiles.items():
        profile = {"name": name, "freq": count_ngrams(text for text in texts if assign_split(text) == "fit")}
        profile_json = json.dumps(profile, ensure_ascii=False, separators=(",", ":"))
        (directory / f"{name}.json").write_text(profile_json + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_profiles(PROFILES_DIR, load_profile_texts(get_data_directory()))
