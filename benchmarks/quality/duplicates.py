"""Measures clustering on public data: `CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.duplicates`.

Figures use one half of each set, by hash of the text. Tune with `--half development` only.
"""

import argparse
import csv
import hashlib
import json
import os
import random
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import yaml
from lxml import etree
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer

from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.text.normalize import clean_text
from caribcheck.nlp.claims.preprocessing import get_text_key
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.dedupe.clustering import cluster_rows
from caribcheck.transforms.dedupe.neighbours import find_similar_pairs

HALVES = ("development", "test")
FLORES = {"en": "eng", "es": "spa", "fr": "fra", "nl": "nld", "ht": "hat", "pap": "pap"}
SAMPLE_SIZE = 300
NEGATION_RULES = {
    "en": (r"\b(is|are|was|were|has|have|will|can) ", r"\1 not "),
    "es": (r" (es|son|fue|ha|han|está|puede) ", r" no \1 "),
    "fr": (r" (est|sont|a|ont|était) ", r" n'\1 pas "),
    "nl": (r" (is|zijn|was|heeft|wordt) ", r" \1 niet "),
    "ht": (r" (te|ap|gen|ka) ", r" pa \1 "),
    "pap": (r" (ta|a|tabata|por) ", r" no \1 "),
}
LOCATIONS = ["China", "India", "Italy", "Spain", "France", "Brazil", "Jamaica", "Barbados", "Texas", "Florida", "Wuhan"]
PEOPLE = ["Trump", "Obama", "Biden", "Clinton", "Sanders", "Romney", "Modi", "Bolsonaro", "Gates", "Holness"]
OPPOSITES = {"to": " from", "from": " to"}
NUMBERS = ["two", "three", "four", "five", "six", "ten", "twenty"]


class Text(NamedTuple):
    text: str
    language: str = "en"


class PairSet(NamedTuple):
    name: str
    is_duplicate: bool
    pairs: list[tuple[Text, Text]]


def read_column(path: Path, column: str, sep: str = ",") -> list[str]:
    return [
        clean_text(cell)
        for cell in pd.read_csv(path, sep=sep, usecols=[column], dtype=str, keep_default_na=False)[column]
    ]


def select_half(texts: Iterable[str], half: str) -> list[str]:
    """Returns the texts of `half` in hash order, so that any prefix is a random sample."""
    hashed_texts = sorted({(hashlib.sha256(text.encode()).digest()[::-1], text) for text in texts if text})
    return [text for digest, text in hashed_texts if HALVES[digest[-1] % 2] == half]


def load_flores(data_dir: Path, half: str) -> dict[str, list[Text]]:
    split = "dev" if half == "development" else "devtest"
    files = {language: data_dir / f"flores200/{name}_Latn.{split}" for language, name in FLORES.items()}
    return {
        language: [Text(line, language) for line in file.read_text(encoding="utf-8").splitlines()[:400]]
        for language, file in files.items()
    }


def build_translation_pairs(data_dir: Path, half: str) -> Iterator[PairSet]:
    sentences = load_flores(data_dir, half)
    for language in list(FLORES)[1:]:
        yield PairSet(
            f"FLORES twins, en-{language}", True, list(zip(sentences["en"], sentences[language], strict=True))
        )
    for language, name in (("es", "es-LA"), ("fr", "fr")):
        with zipfile.ZipFile(data_dir / f"tico19/all.en-{name}.tmx.zip") as archive:
            units = etree.fromstring(archive.read(archive.namelist()[0])).iter("tu")
        translations = dict([seg.text or "" for seg in unit.iter("seg")] for unit in units)
        pairs = [
            (Text(text), Text(translations[text], language)) for text in select_half(translations, half)[:SAMPLE_SIZE]
        ]
        yield PairSet(f"TICO-19 twins, en-{language}", True, pairs)
    # Consecutive sentences are mostly from the same article.
    pairs = [
        pair for left, right in product(sentences.values(), repeat=2) for pair in zip(left, right[1:], strict=False)
    ]
    yield PairSet("FLORES neighbours, all six languages", False, pairs)


def build_overlap_pairs(data_dir: Path, half: str) -> Iterator[PairSet]:
    """Yields non-identical pairs from two data sets whose character n-grams have a cosine of at least 0.85."""
    poynter = read_column(data_dir / "poynter_ifcn/data.csv", "What did you fact-check?")
    politifact = read_column(data_dir / "politifact/politifact_to2024.csv", "statement")
    coaid = [title for path in sorted(data_dir.glob("coaid/*/*Fake*.csv")) for title in read_column(path, "title")]
    posts = read_column(data_dir / "constraint2021/Constraint_Train.csv", "tweet")
    liar = pd.read_csv(data_dir / "liar/train.tsv", sep="\t", header=None, quoting=csv.QUOTE_NONE)[2].map(clean_text)
    fact_checks = sorted({*poynter, *politifact})
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), max_df=0.01, dtype=np.float32)
    fact_check_vectors = vectorizer.fit_transform(fact_checks).T.tocsr()
    for name, copies in (("CoAID", coaid), ("CONSTRAINT", posts), ("LIAR", liar)):
        pairs = []
        texts = select_half(copies, half)
        for text, row in zip(texts, vectorizer.transform(texts), strict=True):
            scores = row @ fact_check_vectors
            if scores.nnz and scores.data.max() >= 0.85:
                pairs.append((Text(text), Text(fact_checks[scores.indices[scores.data.argmax()]])))
        edited_pairs = [(left, right) for left, right in pairs if get_text_key(left.text) != get_text_key(right.text)]
        yield PairSet(f"{name}, edited copies of fact-checks", True, edited_pairs)


def build_contradiction_pairs(data_dir: Path, half: str) -> Iterator[PairSet]:
    file = data_dir / f"fever_symmetric/fever_symmetric_{'dev' if half == 'development' else 'test'}.jsonl"
    claims_by_evidence: dict[str, dict[str, set[Text]]] = defaultdict(lambda: defaultdict(set))
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        claims_by_evidence[row["evidence"]][row["label"]].add(Text(row["claim"]))
    pairs = {
        pair
        for claim_sets in claims_by_evidence.values()
        for pair in product(claim_sets["SUPPORTS"], claim_sets["REFUTES"])
    }
    yield PairSet("FEVER-symmetric, supported and refuted", False, sorted(pair for pair in pairs if len({*pair}) > 1))


def build_edited_pairs(data_dir: Path, half: str) -> Iterator[PairSet]:
    claims = select_half(read_column(data_dir / "poynter_ifcn/data.csv", "What did you fact-check?"), half)
    claims = select_half(claims + read_column(data_dir / "snopes/snopes_to2019.csv", "News"), half)
    rng = random.Random(0)
    nouns = re.findall(r"(?<= the )[a-z]{5,}", " ".join(claims))

    def make_swapper(words: Sequence[str], pattern: str = "") -> Callable[[str], str]:
        def pick_replacement(match: re.Match[str]) -> str:
            return rng.choice([word for word in words if word[:4] != match[0][:4]])

        return lambda text: re.sub(pattern or rf"\b(?:{'|'.join(words)})\b", pick_replacement, text, count=1)

    edits: dict[str, Callable[[str], str]] = {
        "lead-in": lambda text: f"{rng.choice(['Says', 'A video shows that', 'BREAKING:', 'Reports that'])} {text}",
        "link and hashtags": lambda text: f"{text} https://t.co/a1B2c3 #news #share",
        "last third cut": lambda text: text[: 2 * len(text) // 3] + "…",
        "typing slip": lambda text: re.sub(r"\b([a-z]{3})[a-z]([a-z]{3,})", r"\1\2", text, count=1),
    }
    swaps = {
        "negated": lambda text: re.sub(*NEGATION_RULES["en"], text, count=1),
        "other place": make_swapper(LOCATIONS),
        "other person": make_swapper(PEOPLE),
        "other number": lambda text: re.sub(
            r"(?<= )\d+\b", lambda match: str(int(match[0]) + 3), make_swapper(NUMBERS)(text), count=1
        ),
        "other noun": make_swapper(nouns, r"(?<= the )[a-z]{5,}"),
        "other direction": lambda text: re.sub(
            r" (to|from)(?= [A-Z])", lambda match: OPPOSITES[match[1]], text, count=1
        ),
    }
    for name, edit in (edits | swaps).items():
        edited_pairs = [
            (Text(text), Text(new_text)) for text in claims[: 10 * SAMPLE_SIZE] if (new_text := edit(text)) != text
        ]
        yield PairSet(f"claims, {name}", name in edits, edited_pairs[:SAMPLE_SIZE])
    sentences = load_flores(data_dir, half)
    negated_pairs = [
        (sentence, Text(re.sub(*NEGATION_RULES[sentence.language], sentence.text, count=1), sentence.language))
        for sentence in [*chain(*sentences.values())][::3]
    ]
    yield PairSet("FLORES, negated, all six languages", False, [pair for pair in negated_pairs if pair[0] != pair[1]])
    swaps["other name"] = make_swapper(PEOPLE + LOCATIONS, r"(?<=[a-z] )[A-Z][a-z]+(?=[ ,.]+[a-z])")
    for name in ("negated", "other number", "other name", "other noun", "other direction"):
        aligned_pairs = zip(sentences["en"], sentences["es"], strict=True)
        pairs = [
            (Text(new_text), spanish_text)
            for sentence, spanish_text in aligned_pairs
            if (new_text := swaps[name](sentence.text)) != sentence.text
        ]
        yield PairSet(f"FLORES en-es, {name} in English", False, pairs)


def load_full_datasets(data_dir: Path, half: str) -> Iterator[tuple[str, list[Text], Callable[[str, str], bool]]]:
    """Yields data sets to cluster in full, each with a predicate for a pair that is probably wrongly merged."""
    tables = {
        "PolitiFact": pd.read_csv(data_dir / "politifact/politifact_to2024.csv")[["statement", "true_or_false"]],
        "Snopes": pd.read_csv(data_dir / "snopes/snopes_to2019.csv"),
    }
    for name, table in tables.items():
        verdicts = {clean_text(text): get_verdict(rating) for text, rating in table.dropna().to_numpy()}
        texts = [text for text in select_half(verdicts, half) if verdicts[text] in ("true", "false")]
        yield (
            f"{name}, opposite verdicts",
            list(map(Text, texts)),
            lambda left, right, lookup=verdicts: lookup[left] != lookup[right],
        )
    news = pd.read_csv(data_dir / "puerto_rico_news/medios_pr.csv")
    days = dict(zip(news["title"].map(clean_text), pd.to_datetime(news["date"]), strict=True))
    texts = select_half(days, half)
    yield (
        "Puerto Rico, days apart",
        [Text(text, "es") for text in texts],
        lambda left, right: abs(days[left] - days[right]).days > 2,
    )
    checks = pd.read_csv(data_dir / "afp_factuel/output_dev_afpfactuel.csv", sep=";")["claimReview_claimReviewed"]
    texts = select_half(checks.dropna().map(clean_text), half)
    yield "AFP, two fact-checks", [Text(text, "fr") for text in texts], lambda left, right: True


def build_frame(texts: Sequence[Text]) -> pd.DataFrame:
    return pd.DataFrame(texts, columns=Text._fields).assign(text_en=None)


def cluster_by_cosine(texts: Sequence[Text], encoder: SentenceEncoder) -> np.ndarray:
    pairs = find_similar_pairs(encoder.encode([sample.text for sample in texts]), 0.88)
    return connected_components(coo_array((np.ones(len(pairs)), pairs.T), shape=(len(texts),) * 2), directed=False)[1]


def measure_clustering(data_dir: Path, half: str, encoder: SentenceEncoder, max_errors: int, name_pattern: str) -> None:
    methods: dict[str, Callable[[Sequence[Text]], np.ndarray]] = {
        "same words": lambda texts: pd.factorize(np.array([get_text_key(text.text) for text in texts]))[0],
        "cosine 0.88": lambda texts: cluster_by_cosine(texts, encoder),
        "no encoder": lambda texts: cluster_rows(build_frame(texts), None),
        "caribcheck": lambda texts: cluster_rows(build_frame(texts), encoder),
    }
    print(f"{f'Pairs in one cluster ({half} half)':56} {'n':>6}", *(f"{name:>12}" for name in methods))
    for build_pairs in (build_translation_pairs, build_overlap_pairs, build_contradiction_pairs, build_edited_pairs):
        for pair_set in build_pairs(data_dir, half):
            if not re.search(name_pattern, pair_set.name):
                continue
            texts = sorted({text for pair in pair_set.pairs for text in pair})
            results = [dict(zip(texts, method(texts), strict=True)) for method in methods.values()]
            fractions = [
                np.mean([cluster_ids[text] == cluster_ids[other_text] for text, other_text in pair_set.pairs])
                for cluster_ids in results
            ]
            name = f"{'same' if pair_set.is_duplicate else 'different'}: {pair_set.name}"
            print(f"{name:56} {len(pair_set.pairs):6}", *(f"{fraction:12.1%}" for fraction in fractions), flush=True)
            for text, other_text in [
                pair
                for pair in pair_set.pairs
                if (results[-1][pair[0]] == results[-1][pair[1]]) != pair_set.is_duplicate
            ][:max_errors]:
                print(f"    {text.text} | {other_text.text}")
    print("Suspect pairs in one cluster; n counts rows")
    for name, texts, is_suspect in load_full_datasets(data_dir, half):
        if not re.search(name_pattern, name):
            continue
        results = []
        for method in methods.values():
            groups = pd.Series([text.text for text in texts]).groupby(method(texts)).agg(list)
            results.append([pair for group in groups for pair in combinations(group, 2) if is_suspect(*pair)])
        print(f"{name:56} {len(texts):6}", *(f"{len(pairs):12}" for pairs in results), flush=True)
        for pair in results[-1][: 3 * max_errors]:
            print("    " + " | ".join(pair))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="test")
    parser.add_argument("--errors", type=int, default=0, metavar="N", help="show N errors of each pair set")
    parser.add_argument("--only", default="", metavar="REGEX", help="measure only the sets whose name matches")
    options = parser.parse_args()
    if not os.environ.get("CARIBCHECK_DATASETS"):
        parser.error("set CARIBCHECK_DATASETS to the directory of data sets")
    data_dir = Path(os.environ["CARIBCHECK_DATASETS"])
    params = yaml.safe_load((Path(__file__).parents[2] / "params.yaml").read_text(encoding="utf-8"))
    encoder = SentenceEncoder(params["duplicates"]["encoder"], get_user_cache_dir() / "benchmark-vectors.sqlite")
    measure_clustering(data_dir, options.half, encoder, options.errors, options.only)


if __name__ == "__main__":
    main()
