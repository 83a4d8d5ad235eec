"""Levy, Faara and Rodriguez: two recurrent convolutional networks, on news articles and on COVID-19 titles."""

import re
from dataclasses import replace

import pandas as pd

from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.workspace import Workspace
from caribcheck.experiments.datasets.articles import read_articles, to_examples
from caribcheck.experiments.datasets.claims import load_coaid, split_examples
from caribcheck.experiments.study import Arm, Entry, Result, Study, Task, View
from caribcheck.rendering.charts import render_bar_chart
from caribcheck.training.examples import REAL_AND_FALSE, Examples

_NETWORKS = ("cnn-lstm-1", "cnn-lstm-2")
# Match "WASHINGTON (Reuters) - " with any preceding correction or byline, and the agency name anywhere else.
_DATELINE, _AGENCY = re.compile(r"^.{0,300}?\(Reuters\) ?-? ?"), re.compile("reuters", re.I)
_PAPER_SCORES = {
    "isot-validation": (0.99, 0.99),
    "isot": (1.0, 1.0),
    "covid-validation": (0.92, 0.93),
    "covid": (0.89, 0.93),
}
_DESCRIPTION = (
    "Levy, Faara and Rodriguez built two networks of convolutions and LSTMs, and trained each on ISOT's news articles "
    "and on COVID-19 titles. Each set is split into 56% for training, 14% for validation and 30% for testing. False is "
    "the positive class, and Missed is the share of the false texts that pass as real.",
    "We have 3,000 of ISOT's 44,898 articles. CoAID's titles replace the paper's COVID-19 set, which it balanced "
    "with more false rows; we weight the classes instead. Duplicates are removed, so no text is in two splits.",
    "The paper gives no epochs, batch size or activations for its hidden layers. The model blend is ours. Open a "
    "table's details for the word vectors of cnn-lstm-1.",
)


def build_study(workspace: Workspace) -> Study:
    articles = load_isot()
    stripped_articles = articles.assign(
        title=articles["title"].map(strip_reuters), body=articles["body"].map(strip_reuters)
    )
    networks = [Entry(name) for name in _NETWORKS]
    covid_entries = [*(replace(entry, run_count=3) for entry in networks), Entry("blend")]
    isot, isot_no_reuters = to_examples(articles, REAL_AND_FALSE), to_examples(stripped_articles, REAL_AND_FALSE)
    arms = [
        _build_arm("isot", isot, networks, "Articles; nearly every real one names Reuters."),
        _build_arm("isot-no-reuters", isot_no_reuters, networks, "The same without dateline or agency."),
        _build_arm("covid", load_coaid(), covid_entries, "CoAID's titles."),
    ]
    paper_scores = {
        (task, name): {"accuracy": accuracy}
        for task, scores in _PAPER_SCORES.items()
        for name, accuracy in zip(_NETWORKS, scores, strict=True)
    }
    metrics = ("accuracy", "missed", "f1", "kappa", "pr_auc")
    return Study("Fake news by CNN-LSTM", _DESCRIPTION, arms, metrics, paper_scores, _build_views)


def load_isot() -> pd.DataFrame:
    """Returns the ISOT sample, keeping the first of the articles that share a title or a body."""
    files = enumerate(("True_sample.csv", "Fake_sample.csv"))
    rows = pd.concat([read_articles("isot_sample", file).assign(label=label) for label, file in files])
    return rows[~rows["title"].map(normalize_phrase).duplicated() & ~(rows["key"].duplicated() & (rows["key"] != ""))]


def strip_reuters(text: str) -> str:
    return _AGENCY.sub("", _DATELINE.sub("", text))


def _build_arm(name: str, examples: Examples, entries: list[Entry], description: str) -> Arm:
    remainder, test = split_examples(examples, 0.3)
    train, validation = split_examples(remainder, 0.2)
    return Arm(train, [Task(name, test, description), Task(f"{name}-validation", validation)], entries)


def _build_views(results: list[Result]) -> list[View]:
    accuracy = {(result.task.name, result.model): result.compute_mean("accuracy") for result in results}
    tasks = [task for task in ("isot", "isot-no-reuters", "covid") if (task, "majority") in accuracy]
    models = dict.fromkeys(model for _, model in accuracy)
    series = {model: [accuracy.get((task, model), float("nan")) for task in tasks] for model in models}
    return [View("Accuracy on the test sets", chart=render_bar_chart(tasks, series, "Accuracy"))] if tasks else []
