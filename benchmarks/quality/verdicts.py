"""Measures the verdicts of `check`: `python -m benchmarks.quality.verdicts`. Tune with `--set development` only.

The cases are model-written, in verdict_cases*.txt, and real: pairs from FEVER-symmetric, and AFP's debunking headlines.
The index also contains all of Poynter's and AFP's fact-checks.
"""

import argparse
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from benchmarks.quality.pools import build_engine
from caribcheck.checking.answer import DISPUTED, OPPOSITE, UNVERIFIED, Answer
from caribcheck.core.params import DatasetParams
from caribcheck.core.text.normalize import clean_text
from caribcheck.crawlers.datasets.claims import read_datasets
from caribcheck.crawlers.datasets.resources import fetch_resource_file
from caribcheck.transforms.label.stage import label_items
from scripts.fit.datasets.pools import build_fact_checks

HALVES, SECOND_SET = ("development", "test"), "second"
# The kinds of case that should get a verdict.
SAME_CLAIM = ("copy", "paraphrase", "translation", "creole", "message")
_MAX_REAL_CASES = 100
# The id suffix of a fact-check that disputes another.
_DISPUTE_SUFFIX = "-rival"


class Case(NamedTuple):
    kind: str
    text: str
    # The id of the fact-check that the case is derived from.
    check_id: str


def load_written_cases(file_name: str, block_slice: slice) -> Iterator[tuple[pd.DataFrame | None, list[Case]]]:
    lines = Path(__file__).with_name(file_name).read_text(encoding="utf-8").splitlines()
    blocks = "\n".join(line for line in lines if not line.startswith("#")).strip().split("\n\n")
    column_overrides: dict[str, dict[str, object]] = {
        "old": {"published": datetime(2020, 9, 1, tzinfo=UTC)},
        "recent": {"published": datetime.now(UTC) - timedelta(1)},
        "unlinked": {"label_basis": "dataset"},
        DISPUTED: {"verdict": ["true", "false"]},
    }
    for index, block in list(enumerate(blocks))[block_slice]:
        (check_kind, claim), *messages = (map(str.strip, line.split(":", 1)) for line in block.splitlines())
        check_id, claims = claim if check_kind == "row" else f"written-{index}", claim.split(" | ")
        ids = [check_id, check_id + _DISPUTE_SUFFIX][: len(claims)]
        columns = column_overrides.get(check_kind, {"verdict": check_kind})
        fact_checks = None if check_kind in ("row", "none") else build_fact_checks(ids, claims, **columns)
        yield fact_checks, [Case(kind, text.replace("\\n", "\n"), check_id) for kind, text in messages]


def load_fever_cases(half: int) -> Iterator[tuple[pd.DataFrame, list[Case]]]:
    """Yields claim pairs of which one sentence supports one and refutes the other. They often differ in one word."""
    file = fetch_resource_file("fever_symmetric", f"fever_symmetric_{('dev', 'test')[half]}.jsonl")
    claims_by_evidence: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        claims_by_evidence[row["evidence"]][row["label"]].add(row["claim"])
    pairs = sorted(
        {
            tuple(sorted(pair))
            for entry in claims_by_evidence.values()
            for pair in product(entry["SUPPORTS"], entry["REFUTES"])
        }
    )
    indexed_claims = {claim for claim, _ in pairs}
    for index, (claim, contrary_claim) in enumerate(
        [pair for pair in pairs if pair[1] not in indexed_claims][:_MAX_REAL_CASES]
    ):
        yield (
            build_fact_checks([f"fever-{index}"], [claim]),
            [Case("FEVER, the contrary claim", contrary_claim, f"fever-{index}")],
        )


def load_debunk_cases(half: int, rows: pd.DataFrame) -> list[Case]:
    """Returns the headlines that start with "Non,", which quote a false claim in order to deny it."""
    table = pd.read_csv(fetch_resource_file("afp_factuel", "output_dev_afpfactuel.csv"), sep=";", dtype=str).fillna("")
    ids = dict(zip(rows["text"], rows["id"], strict=True))
    pairs = {
        clean_text(title): clean_text(claim)
        for title, claim in table[["extra_title", "claimReview_claimReviewed"]].values
    }
    denials = sorted(title for title in pairs if title.startswith("Non,") and zlib.crc32(title.encode()) % 2 == half)
    return [Case("AFP, the debunk's headline", title, ids[pairs[title]]) for title in denials if pairs[title] in ids][
        :_MAX_REAL_CASES
    ]


def is_correct(case: Case, answer: Answer, verdicts: dict[str, str]) -> bool:
    expected = DISPUTED if case.check_id + _DISPUTE_SUFFIX in verdicts else verdicts.get(case.check_id)
    return case.kind in SAME_CLAIM and answer.verdict == expected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=[*HALVES, SECOND_SET], default="test")
    parser.add_argument("--errors", action="store_true", help="print the misclassified cases")
    options = parser.parse_args()
    real_rows = label_items(
        read_datasets([DatasetParams(name=row_id) for row_id in ("poynter_ifcn", "afp_factuel")])[0]
    )[0]
    real_rows = real_rows.assign(language=real_rows["expected_language"], cluster=real_rows["id"])
    if options.set == SECOND_SET:
        case_groups = list(load_written_cases("verdict_cases_second.txt", slice(None)))
    else:
        half = HALVES.index(options.set)
        case_groups = [
            *load_written_cases("verdict_cases.txt", slice(half, None, 2)),
            *load_fever_cases(half),
            (None, load_debunk_cases(half, real_rows)),
        ]
    tables = [real_rows, *(table for table, _ in case_groups if table is not None)]
    verdicts = {
        row_id: verdict for table in tables for row_id, verdict in zip(table["id"], table["verdict"], strict=True)
    }
    cases = [case for _, group in case_groups for case in group]
    answers = build_engine(*tables).check_messages([case.text for case in cases])
    results = pd.DataFrame(
        {
            "kind": case.kind,
            "cases": 1,
            "given": answer.verdict != UNVERIFIED,
            "right": is_correct(case, answer, verdicts),
            "shown": any(match.id == case.check_id for match in answer.matches),
            "opposite": any(match.id == case.check_id and match.relation == OPPOSITE for match in answer.matches),
        }
        for case, answer in zip(cases, answers, strict=True)
    )
    for case, answer, row in zip(cases, answers, results.itertuples(), strict=True):
        is_error = not row.right if case.kind in SAME_CLAIM else row.given or (case.kind == "negation") > row.opposite
        if is_error and options.errors:
            top_matches = [(match.relation, match.why, match.claim) for match in answer.matches[:1]]
            print(case.kind, answer.verdict, answer.language, repr(case.text), *top_matches)
    print(results.groupby("kind", sort=False).sum().to_string())
    answered_cases, same_claims = results[results["given"]], results[results["kind"].isin(SAME_CLAIM)]
    print(
        f"Correct when given: {answered_cases['right'].sum()} of {len(answered_cases)}, "
        f"{answered_cases['right'].mean():.1%}"
    )
    correct_count, recall = same_claims["right"].sum(), same_claims["right"].mean()
    print(f"Given for the same claim: {correct_count} of {len(same_claims)}, {recall:.1%}")


if __name__ == "__main__":
    main()
