"""The share of correct translations that the filter withholds, and of corrupted ones that it catches.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.translation [--split dev] [--model ENCODER] [--workspace DIR]

The first table compares scores, each at the threshold that loses 10% of the correct pairs. The second measures the
shipped filter. `--workspace` instead counts the translations of a workspace that the filter withholds.
"""

import argparse
from pathlib import Path

import pandas as pd

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.translation_pairs import CORRECT, CORRUPTIONS, build_pairs
from caribcheck.core.params import load_params
from caribcheck.core.records.schema import read_records
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.translation.meaning import MIN_SCORE, TranslationPair, compute_similarities
from caribcheck.nlp.translation.quality_checks import find_defect_in_segments
from caribcheck.transforms.translate.pinned import translate_with_pinned_models

_COMPARISON_LOSS = 0.1
_SHIPPED_SCORE = "Shipped score"
_KINDS = [CORRECT, *CORRUPTIONS]


def format_shares(is_withheld: pd.Series, kinds: pd.Series) -> list[str]:
    return [f"{is_withheld[kinds == kind].mean():.0%}" for kind in _KINDS]


def score_pairs(pairs: pd.DataFrame, model_id: str) -> pd.DataFrame:
    similarities = compute_similarities(
        list(map(TranslationPair, pairs["language"], pairs["text"], pairs["translation"])), model_id
    )
    rows = [
        {
            "Sentence cosine": similarity.sentence_cosine,
            "Worst word alignment": similarity.worst_alignment,
            _SHIPPED_SCORE: similarity.score,
        }
        for similarity in similarities
    ]
    return pd.DataFrame(rows, pairs.index)


def measure_filter(split: str, model_id: str) -> None:
    pairs = pd.DataFrame(build_pairs(split))
    scores = score_pairs(pairs[~pairs["language"].isin(list(CREOLES))], model_id)
    kinds = pairs["kind"][scores.index]
    print_header("Score", *_KINDS)
    print_row("Pairs", *kinds.value_counts()[_KINDS])
    for name, values in scores.items():
        print_row(name, *format_shares(values < values[kinds == CORRECT].quantile(_COMPARISON_LOSS), kinds))
    if model_id != ENCODER:
        return
    defects = [find_defect_in_segments([pair.text], [pair.translation], pair.language) for pair in pairs.itertuples()]
    has_defect = pd.Series(defects).notna()
    is_withheld = has_defect | (scores[_SHIPPED_SCORE].reindex(pairs.index) < MIN_SCORE)
    print_header("Corpus", "Language", *_KINDS)
    for key, rows in pairs.groupby(["corpus", "language"], sort=False):
        print_row(*key, *format_shares(is_withheld[rows.index], rows["kind"]))
    print_row("Both", "es, fr, nl", *format_shares(is_withheld[scores.index], kinds))
    print_row("Both, rules alone", "es, fr, nl", *format_shares(has_defect[scores.index], kinds))


def count_withheld_translations(workspace: Workspace) -> None:
    claims = read_records(workspace.get_records_path("label"))
    print_header("Language", "Result", "Rows")
    for language, rows in claims[claims["language"] != "en"].groupby("language"):
        for note, count in translate_with_pinned_models(rows, workspace, load_params(workspace))[1].notes.items():
            print_row(language, note, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "validation", "test"], default="test")
    parser.add_argument("--model", default=ENCODER)
    parser.add_argument("--workspace", type=Path)
    arguments = parser.parse_args()
    if arguments.workspace:
        count_withheld_translations(Workspace.open(arguments.workspace))
    else:
        measure_filter(arguments.split, arguments.model)


if __name__ == "__main__":
    main()
