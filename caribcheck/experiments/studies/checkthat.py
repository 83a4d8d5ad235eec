"""Cusmuliuc et al. 2021: five models for the four classes of CLEF CheckThat! 2021, task 3a."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd

from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.workspace import Workspace
from caribcheck.experiments.datasets.articles import read_articles, to_examples
from caribcheck.experiments.study import Arm, Entry, Result, Study, Task, View
from caribcheck.nlp.research_extra import require_research_extra
from caribcheck.rendering.charts import render_bar_chart
from caribcheck.topics.words import extract_content_words
from caribcheck.training.detector import Settings
from caribcheck.training.evaluation.metrics import compute_metrics
from caribcheck.training.examples import Examples
from caribcheck.training.registry import THREE_LAYER_MODELS

# In the paper's order.
CLASSES = ("false", "other", "partly_false", "true")
TRAINING, TEST_2021 = "Task3_english_training.csv", "Task3_english_dev.csv"
TEST_2022 = "English_data_test_release_with_rating.csv"
_ENCODER_SETTINGS = Settings(epochs=3, batch_size=16, learning_rate=3e-5, max_tokens=128, balanced=False)
_DESCRIPTION = (
    "Cusmuliuc et al. 2021 sorted news articles into false, partly false, true and other. Their best model, gradient "
    "boosting on the three weighted layers, had a macro-F1 of 0.44 on the official test set.",
    "That set repeats many training texts, which a model can memorize: compare official with unleaked. In the "
    "second half of the training file, most titles belong to another article than their row's.",
    "BERT is the base model, not the large one. It and RoBERTa read the first 128 tokens as published, in batches of "
    "16. The model blend is ours; blend-2021 is also trained on the test set of 2021, as entrants of 2022 could be. "
    "Open a table's details for the word vectors of glove-bilstm.",
)
_CHARTED_WORDS, _LISTED_WORDS = 25, 12


def build_study(workspace: Workspace) -> Study:
    # The report's word frequencies use spaCy's stop words.
    require_research_extra("the checkthat experiment", "spacy")
    train_rows, test_2021, test_2022 = map(read_rated_articles, (TRAINING, TEST_2021, TEST_2022))
    test_2021["leaked"] = test_2021["key"].isin(train_rows["key"])
    combined_rows = pd.concat([train_rows, test_2021[~test_2021["leaked"]]])
    leak_counts = [test_2022["key"].isin(rows["key"]).sum() for rows in (train_rows, combined_rows)]
    build_examples = partial(to_examples, classes=CLASSES)
    description_2021 = f"The test set of 2021; {test_2021['leaked'].sum()} are training texts."
    description_2022 = "The test set of 2022; {} are training texts ({} of blend-2021's).".format(*leak_counts)
    tasks = [
        Task("official", build_examples(test_2021), description_2021),
        Task("unleaked", build_examples(test_2021[~test_2021["leaked"]]), "The same without those texts."),
        Task("2022", build_examples(test_2022), description_2022),
    ]
    entries = [Entry(name) for name in (*THREE_LAYER_MODELS, "word2vec-lstm", "glove-bilstm", "blend")]
    entries += [Entry(name, settings=_ENCODER_SETTINGS) for name in ("bert", "roberta")]
    train_set = build_examples(train_rows)
    arms = [
        Arm(train_set, tasks, entries),
        Arm(build_examples(combined_rows), tasks[-1:], [Entry("blend-2021", "blend")], is_extensible=False),
    ]
    paper_scores = {("official", "3layer-weighted-boosting"): {"macro_f1": 0.44}}
    metrics, views = ("macro_f1", "accuracy", "kappa"), partial(_build_views, train_set, tasks)
    return Study("CheckThat! 2021, task 3a", _DESCRIPTION, arms, metrics, paper_scores, views)


def read_rated_articles(file_name: str) -> pd.DataFrame:
    rows = read_articles("checkthat_task3", file_name, rating="our rating")
    return rows.assign(label=[CLASSES.index(get_verdict(rating) or "") for rating in rows["rating"]])


def _build_views(train: Examples, tasks: Sequence[Task], results: list[Result]) -> list[View]:
    return [*_build_leakage_view(results), _build_balance_view(train, tasks), _build_frequency_view(train)]


def _build_leakage_view(results: list[Result]) -> Iterator[View]:
    table: list[list[object]] = [
        ["Model", "Accuracy on leaked texts", "On the others", "Correct predictions that leaked"]
    ]
    for result in results:
        if result.task.name == "official" and (rows := result.task.examples.rows) is not None:
            labels, leak_mask = rows["label"].to_numpy(), rows["leaked"].to_numpy()
            leaked_accuracy = _compute_accuracy(result, labels, leak_mask)
            unleaked_accuracy = _compute_accuracy(result, labels, ~leak_mask)
            leaked_fraction = leaked_accuracy * leak_mask.mean() / (result.compute_mean("accuracy") or 1)
            table.append([result.model, leaked_accuracy, unleaked_accuracy, f"{leaked_fraction:.0%}"])
    if table[1:]:
        yield View("Leakage", "The official test set, split into the training texts and the others.", table=table)


def _compute_accuracy(result: Result, labels: np.ndarray, mask: np.ndarray) -> float:
    scores = [compute_metrics(labels[mask], run.probabilities[mask], ["accuracy"]) for run in result.runs]
    return float(np.mean([run_scores["accuracy"] for run_scores in scores]))


def _build_balance_view(train: Examples, tasks: Sequence[Task]) -> View:
    datasets = {"training": train} | {task.name: task.examples for task in tasks}
    fractions = {name: (examples.count_by_class() / len(examples)).tolist() for name, examples in datasets.items()}
    table = [["Set", *train.classes], *([name, *subset.count_by_class().tolist()] for name, subset in datasets.items())]
    return View("Class balance", chart=render_bar_chart(train.classes, fractions, "Share of the set"), table=table)


def _build_frequency_view(train: Examples) -> View:
    class_counts = [Counter[str]() for _ in train.classes]
    for label, words in zip(train.labels, extract_content_words(train.texts), strict=True):
        class_counts[label].update(words)
    top_counts = dict(sum(class_counts, Counter[str]()).most_common(_CHARTED_WORDS))
    table = [
        [name, ", ".join(word for word, _ in counts.most_common(_LISTED_WORDS))]
        for name, counts in zip(train.classes, class_counts, strict=True)
    ]
    chart = render_bar_chart(list(top_counts), {"training": list(top_counts.values())}, "Occurrences")
    return View("Word frequency", "Stop words are excluded.", chart, [["Class", "Most frequent words"], *table])
