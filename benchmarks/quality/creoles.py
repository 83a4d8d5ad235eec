"""Top-1 accuracy of retrieving a creole sentence's translation: from its text, its gloss and the student.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.creoles WORKSPACE [--limit N] [--no-students]

WORKSPACE provides the encoder, and the English fact-checks of its pool as distractors. The glossaries are refitted
without the held-out pairs, which needs the packages that `scripts.fit.word_translations` names.
"""

import argparse
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.markdown import print_header, print_row
from caribcheck.core.params import load_params
from caribcheck.core.records.schema import read_records
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.crawlers.datasets.parallel_corpora import SentencePair, read_flores, read_pairs, select_corpora
from caribcheck.nlp.creoles.encoder import WorkspaceEncoder
from caribcheck.nlp.creoles.glossary import Glossary
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.creoles.student import StudentEncoder
from caribcheck.nlp.inference.vectors import Vectors, compute_cosine_similarities
from caribcheck.transforms.creoles.distillation import distill_students
from caribcheck.transforms.dedupe.clustering import get_distinct_claims
from scripts.fit.creole_glossaries import learn_glossaries, load_vocabularies

DISTRACTOR_COUNT = 50_000
# By language: the test data set, and the number of tenths of it that are held out.
HELD_OUT = {"ht": ("haiti_sms", 1), "jam": ("creoleval_tatoeba", 4), "gcf": ("creoleval_tatoeba", 1)}


def split_pairs() -> tuple[list[SentencePair], list[tuple[str, Sequence[SentencePair]]]]:
    """Returns the training pairs, and the name and pairs of each test set."""
    datasets = {name: read_pairs(name) for name in select_corpora(None)}
    test_sets: list[tuple[str, Sequence[SentencePair]]] = []
    for language in ("ht", "pap"):
        aligned_texts = zip(read_flores(language, "devtest"), read_flores("en", "devtest"), strict=True)
        test_sets.append(("FLORES devtest", [SentencePair(language, *texts) for texts in aligned_texts]))
    for language, (name, tenths) in HELD_OUT.items():
        pairs = [pair for pair in datasets[name] if pair.language == language]
        test_pairs = [pair for pair in pairs if zlib.crc32(pair.translation.encode()) % 10 < tenths]
        test_sets.append((f"`{name}`, held out", test_pairs))
    test_texts = {text for _, test_pairs in test_sets for pair in test_pairs for text in (pair.text, pair.translation)}
    pairs = [pair for set_pairs in datasets.values() for pair in set_pairs]
    return [pair for pair in pairs if test_texts.isdisjoint((pair.text, pair.translation))], test_sets


def format_accuracy(queries: Vectors, references: Vectors, distractors: Vectors) -> str:
    """Formats top-1 accuracy without and with `distractors`. A duplicate of the reference counts as correct."""
    similarities = compute_cosine_similarities(queries, references)
    is_first = similarities.diagonal() >= similarities.max(axis=1)
    beats_distractors = similarities.diagonal() >= compute_cosine_similarities(queries, distractors).max(axis=1)
    return f"{is_first.mean():.3f} / {np.mean(is_first & beats_distractors):.3f}"


def main(workspace: Workspace, limit: int | None, use_students: bool) -> None:
    teacher = WorkspaceEncoder(workspace, load_params(workspace).duplicates.encoder).teacher
    pool = read_records(workspace / POOL_CLAIMS)
    checks = pool[(pool["language"] == "en") & pool["verdict"].notna()].sample(frac=1, random_state=0)
    distractors = teacher.encode([claim.encoder_text for claim in get_distinct_claims(checks)[0][:DISTRACTOR_COUNT]])
    print(f"Without / with {len(distractors):,} fact-checks as distractors")
    training_pairs, test_sets = split_pairs()
    glossaries = learn_glossaries(training_pairs, load_vocabularies())
    students = distill_students(training_pairs, teacher) if use_students else {}
    print_header("Language", "Test", "n", "Teacher", "Gloss", *(["Student"] if use_students else []))
    for name, all_pairs in test_sets:
        pairs, language = all_pairs[:limit], all_pairs[0].language
        texts, references = [pair.text for pair in pairs], teacher.encode([pair.translation for pair in pairs])
        glossary = Glossary(glossaries[language], CREOLES[language].phonetic_key)
        gloss_vectors = teacher.encode(list(map(glossary.gloss_text, texts)))
        variants = [teacher.encode(texts), gloss_vectors]
        if use_students:
            variants.append(StudentEncoder(language, students[language]).encode(texts, gloss_vectors))
        print_row(
            language, name, len(pairs), *(format_accuracy(vectors, references, distractors) for vectors in variants)
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--limit", type=int, help="the maximum number of pairs per test set")
    parser.add_argument("--no-students", action="store_true")
    arguments = parser.parse_args()
    main(Workspace.open(arguments.workspace), arguments.limit, not arguments.no_students)
