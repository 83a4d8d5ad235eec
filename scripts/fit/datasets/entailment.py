"""Public pairs of passage and claim. `label` is the passage's stance on the claim; `split` is "dev" or "test"."""

import json
import zlib

import pandas as pd

from caribcheck.checking.evidence.entailment import NOT_ENOUGH, REFUTES, SUPPORTS
from caribcheck.crawlers.datasets.resources import fetch_resource_file

_LABELS = {
    **dict.fromkeys(["supports", "supported", "true"], SUPPORTS),
    **dict.fromkeys(["refutes", "refuted", "false"], REFUTES),
    **dict.fromkeys(["neutral", "not enough evidence", "conflicting evidence/cherrypicking", "mixture"], NOT_ENOUGH),
}
_BRACKETS = {"-LRB- ": "(", " -RRB-": ")", "-LSB- ": "[", " -RSB-": "]", "``": '"', " ,": ",", " .": ".", " 's": "'s"}


def load_healthver(split: str) -> pd.DataFrame:
    table = pd.read_csv(fetch_resource_file("healthver", f"healthver_{split}.csv"))
    return _build_pairs(table["evidence"], table["claim"], table["label"])


def load_fever(split: str) -> pd.DataFrame:
    """Each claim has a supporting and a refuting passage, so the claim alone does not predict the label."""
    table = pd.read_json(fetch_resource_file("fever_symmetric", f"fever_symmetric_{split}.jsonl"), lines=True)
    for token, text in _BRACKETS.items():
        for column in ("evidence", "claim"):
            table[column] = table[column].str.replace(token, text)
    return _build_pairs(table["evidence"], table["claim"], table["label"])


def load_averitec(split: str) -> pd.DataFrame:
    """Pairs each claim with the passages extracted from the web for it. All have the claim's label."""
    # AVeriTeC's test labels are not public, so its development set is the test set here.
    path = fetch_resource_file("averitec", {"dev": "train.json", "test": "dev.json"}[split])
    rows = [
        (answer["answer"], entry["claim"], entry["label"])
        for entry in json.loads(path.read_bytes())
        for question in entry["questions"]
        for answer in question["answers"]
        if answer["answer_type"] == "Extractive"
    ]
    return _build_pairs(*map(pd.Series, zip(*rows, strict=True)))


def load_claimskg(split: str) -> pd.DataFrame:
    """Pairs each English claim with its fact-check's headline and rating. Many headlines only repeat the claim."""
    table = pd.read_csv(fetch_resource_file("claimskg_simba", "corpus.tsv"), sep="\t").dropna()
    is_english = ~table["url"].str.contains("factuel")
    table = table[is_english & table["rating"].isin(["TRUE", "FALSE", "MIXTURE"])].drop_duplicates("url")
    table = table[table["text"].map(lambda claim: ("dev", "test")[zlib.crc32(claim.encode()) % 2]) == split]
    return _build_pairs(table["title"], table["text"], table["rating"])


def load_abstracts() -> list[dict]:
    return _read_jsonl("corpus.jsonl")


def load_training_claims() -> list[dict]:
    return _read_jsonl("claims_train.jsonl")


def _read_jsonl(file_name: str) -> list[dict]:
    return list(map(json.loads, fetch_resource_file("healthver_multivers", file_name).read_bytes().splitlines()))


def _build_pairs(passages: pd.Series, claims: pd.Series, labels: pd.Series) -> pd.DataFrame:
    columns = {"passage": passages.str.strip(), "claim": claims.str.strip(), "label": labels.str.lower().map(_LABELS)}
    return pd.DataFrame(columns).drop_duplicates(["passage", "claim"])
