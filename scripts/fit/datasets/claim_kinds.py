"""Real and model-written claims with their kinds, for fitting and scoring `caribcheck.checking.claim_kinds`.

Each table has the columns `text`, `english`, `source`, `language` and `kind`.
`claim_kind_labels.yaml` defines the kinds.
"""

import hashlib
import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.normalize import clean_text
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.vectors import Vectors
from scripts.fit.datasets.common import create_cached_encoder, get_data_directory
from scripts.fit.datasets.headlines import MODEL_WRITTEN, load_fact_checks, load_outlet_headlines

_HASH_LENGTH = 10
_CLAIMS_PER_TEMPLATE = 7
_SLOT = re.compile(r"{(\w+)}")


def load_public_claims() -> pd.DataFrame:
    """Returns the distinct texts of the public sets, indexed by hash, without `english` and `kind`."""
    directory = get_data_directory()
    xfact = pd.read_csv(directory / "xfact/train.all.tsv", sep="\t", quoting=3, usecols=["language", "claim"])
    headlines = load_outlet_headlines().rename(columns={"title": "text"})
    tables = [
        load_fact_checks(("false", "partly_false", "true")).rename(columns={"claim": "text"}),
        xfact.rename(columns={"claim": "text"}).assign(source="xfact"),
        headlines.assign(source="news"),
    ]
    for path, column, separator, language in (
        ("poynter_ifcn/data.csv", "What did you fact-check?", ",", "en"),
        ("politifact/politifact_to2024.csv", "statement", ",", "en"),
        ("snopes/snopes_to2019.csv", "News", ",", "en"),
        ("afp_factuel/output_dev_afpfactuel.csv", "claimReview_claimReviewed", ";", "fr"),
    ):
        texts = pd.read_csv(directory / path, sep=separator, usecols=[column])[column]
        tables.append(pd.DataFrame({"text": texts, "source": Path(path).parts[0], "language": language}))
    table = pd.concat(table[["text", "source", "language"]] for table in tables).dropna()
    table["text"] = table["text"].map(clean_text)
    table.index = pd.Index([hashlib.sha256(text.encode()).hexdigest()[:_HASH_LENGTH] for text in table["text"]])
    return table[~table.index.duplicated()]


def load_labelled_claims() -> pd.DataFrame:
    """Returns the labelled real claims. `is_held_out` marks a fifth of them, by hash."""
    labels = load_yaml(Path(__file__).with_name("claim_kind_labels.yaml"))
    kinds = pd.Series({text_hash: kind for kind, hashes in labels.items() for text_hash in hashes.split()})
    table = load_public_claims().loc[kinds.index].assign(kind=kinds, english="")
    return table.assign(is_held_out=[int(text_hash[-4:], 16) % 5 == 0 for text_hash in table.index])


def load_model_written_claims() -> pd.DataFrame:
    """Returns a creole claim twice, because a workspace may have no translation of it."""
    rows = [
        (text, translation, language, kind)
        for kind, language, line in _iter_lines(load_yaml(Path(__file__).with_name("claim_kinds.yaml")))
        for text, _, english in [line.partition(" = ")]
        for translation in dict.fromkeys((english, ""))
    ]
    return pd.DataFrame(rows, columns=["text", "english", "language", "kind"]).assign(source=MODEL_WRITTEN)


def generate_template_claims() -> pd.DataFrame:
    data, rng = load_yaml(Path(__file__).with_name("claim_templates.yaml")), random.Random(0)

    def fill_template(template: str, language: str) -> str:
        values = data["names"] | data["slots"][language]
        text = _SLOT.sub(lambda slot: rng.choice(values[slot[1]].split("|")).strip(), template)
        return text[0].upper() + text[1:]

    rows = [
        (fill_template(template, language), language, kind)
        for kind, language, template in _iter_lines(data["templates"])
        for _ in range(_CLAIMS_PER_TEMPLATE)
    ]
    table = pd.DataFrame(rows, columns=["text", "language", "kind"]).drop_duplicates()
    return table.assign(english="", source="template")


def _iter_lines(blocks: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, str, str]]:
    """Yields (kind, language, line)."""
    for kind, blocks_by_language in blocks.items():
        for language, block in blocks_by_language.items():
            yield from ((kind, language, line) for line in block.splitlines())


def encode_table(table: pd.DataFrame) -> tuple[list[Claim], Vectors]:
    claims = list(map(Claim.from_row, table["text"], table["language"], table["english"]))
    return claims, create_cached_encoder().encode([claim.encoder_text for claim in claims])
