"""Hamidian and Diab 2016, "Rumor Identification and Belief Investigation on Twitter"."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from caribcheck.core.workspace import Workspace
from caribcheck.experiments.studies import rumour_models
from caribcheck.experiments.study import Arm, Entry, Result, Study, Task, View
from caribcheck.rendering.charts import render_bar_chart
from caribcheck.rumours.belief.presentation import build_belief_table, render_belief_chart
from caribcheck.rumours.belief.scores import MIN_SAMPLE_SIZE, compute_belief_by_period
from caribcheck.rumours.labels import ABOUT, BELIEVE, DENY, DOUBT, STANCES, UNRELATED
from caribcheck.rumours.stance.silver_labels import RETRIEVAL, SECOND_STEP, SILVER, to_silver_class
from caribcheck.rumours.training.datasets import CLAIMS, load_qazvinian, load_rumoureval
from caribcheck.training.detector import Settings
from caribcheck.training.evaluation.metrics import predict_labels
from caribcheck.training.examples import Examples

_RETRIEVAL_METRICS, _CLASSIFICATION_METRICS = ("precision", "recall", "f1", "macro_f1"), ("accuracy", "macro_f1")
_PAPER_MODELS = ("content-features", "unigrams", "tlv", "encoder-svm")
_BALANCED = Settings(balanced=True)
# The classes of each task on an unseen rumour.
_UNSEEN_TASKS = {"retrieval": RETRIEVAL, "believe-deny": (BELIEVE, DENY), "stance": STANCES}
_PAPER_SCORES = {
    ("retrieval", "majority"): {"precision": 0.51, "recall": 0.71},
    ("retrieval", "content-features"): {"precision": 0.94, "recall": 0.94},
    ("retrieval", "tlv"): {"precision": 0.972, "recall": 0.99},
}
_DESCRIPTION = (
    "Hamidian and Diab 2016 find the tweets about a rumour with an SVM on a tweet's latent vector (tlv) and its "
    "unigrams, then tell believers from the rest, and follow their belief over time. The tweets and labels are those "
    "of Qazvinian et al. 2011.",
    "Only three of the five rumours have text, so the paper's figures are of other rows: 91% of these are about their "
    "rumour, against 70% of the paper's. Here a tweet and its copies share a split. The latent vectors are fitted on "
    "the training tweets alone, without the paper's dictionaries. The SVM is linear, and the content features lack "
    "the user, the time and the parts of speech.",
    "Not in the paper: encoder-svm is the same SVM on the product's sentence encoder, and combined adds that and the "
    "product's cues to tlv. A user's rumour is always new, so the tasks named new- train on two rumours and test on "
    "the third. There, engine is what the rumours command runs, fitted again without that rumour. Its cues were "
    "written with these rumours' tweets in view, so that test is optimistic.",
)
_PAPER_SAMPLE_SIZE = 200


def build_study(workspace: Workspace) -> Study:
    posts = load_qazvinian()
    arms = [*_build_in_domain_arms(posts), _build_silver_arm(posts), *_build_unseen_arms(posts), _build_reply_arm()]
    views = partial(_build_views, posts)
    return Study("Rumours and belief", _DESCRIPTION, arms, _CLASSIFICATION_METRICS, _PAPER_SCORES, views)


def _build_examples(posts: pd.DataFrame, classes: tuple[str, ...]) -> Examples:
    """Returns the posts that belong to one of `classes` as examples."""
    names = posts["stance"]
    if classes == RETRIEVAL:
        names = names.where(names == UNRELATED, ABOUT)
    elif DOUBT in classes:
        names = names.map(lambda stance: SILVER[to_silver_class(stance)])
    labels = names.map({name: index for index, name in enumerate(classes)})
    return Examples.from_rows(posts.assign(label=labels), classes)


def _build_arm(
    name: str, description: str, posts: pd.DataFrame, is_test: pd.Series, classes: tuple[str, ...], *entries: Entry
) -> Arm:
    metrics = _RETRIEVAL_METRICS if classes == RETRIEVAL else None
    task = Task(name, _build_examples(posts[is_test], classes), description, metrics)
    return Arm(_build_examples(posts[~is_test], classes), [task], entries)


def _build_in_domain_arms(posts: pd.DataFrame) -> Iterator[Arm]:
    for name, classes, description in (
        ("retrieval", RETRIEVAL, "The paper's Table 7: whether a tweet is about its rumour."),
        ("second-step", SECOND_STEP, "The paper's second step: believers against those who deny, ask or are neutral."),
        ("stance", STANCES, "All four stances."),
    ):
        settings = _BALANCED if classes == STANCES else Settings()
        entries = [Entry(model, settings=settings) for model in _PAPER_MODELS]
        entries.append(Entry("combined", rumour_models.CombinedDetector))
        yield _build_arm(name, description, posts, posts["split"] == "test", classes, *entries)


def _build_silver_arm(posts: pd.DataFrame) -> Arm:
    palin_posts = posts[posts["rumour"] == "palin"]
    is_later = palin_posts["published"] > palin_posts["published"].median()
    is_included = ~(is_later & palin_posts["copies"].isin(palin_posts["copies"][~is_later]))
    description = (
        "The paper labels later tweets with both steps, and cannot check them. Here the earlier half of the Palin "
        "tweets labels the later half, without copies of earlier ones, and people's labels check it."
    )
    entry = Entry("tlv", rumour_models.SilverDetector)
    return _build_arm("silver", description, palin_posts[is_included], is_later[is_included], SILVER, entry)


def _build_unseen_arms(posts: pd.DataFrame) -> Iterator[Arm]:
    entries = [Entry(model, settings=_BALANCED) for model in ("tlv", "encoder-svm")]
    entries.append(Entry("engine", rumour_models.RefittedEngineDetector))
    for name, classes in _UNSEEN_TASKS.items():
        for rumour, claim in CLAIMS.items():
            description = f"Every tweet of a rumour that the model has not seen: “{claim}”."
            yield _build_arm(f"new-{name}-{rumour}", description, posts, posts["rumour"] == rumour, classes, *entries)


def _build_reply_arm() -> Arm:
    replies = load_rumoureval()
    description = (
        "The test set of RumourEval 2017, subtask A, whose support, query and comment are believe, question and "
        "neutral here. The system whose copy of the data this is came second, with an accuracy of 0.781. "
        "Only thread sees the tweet that is replied to."
    )
    entries = [*map(Entry, _PAPER_MODELS), Entry("thread", rumour_models.ReplyDetector)]
    return _build_arm("rumoureval", description, replies, replies["split"] == "test", STANCES, *entries)


def _build_views(posts: pd.DataFrame, results: list[Result]) -> list[View]:
    silver_results = [result for result in results if (result.task.name, result.model) == ("silver", "tlv")]
    post_frames = [posts, *map(_assign_silver_labels, silver_results)]
    return [*_build_unseen_view(results), *build_belief_views(pd.concat(post_frames, ignore_index=True))]


def _assign_silver_labels(result: Result) -> pd.DataFrame:
    """Returns the rows with their predicted stances. As in the paper, every non-believer counts as a denier."""
    assert result.task.examples.rows is not None
    stances = np.array([UNRELATED, BELIEVE, DENY])[predict_labels(result.runs[0].probabilities)]
    return result.task.examples.rows.assign(rumour="palin, silver", stance=stances, label_basis="model")


def _build_unseen_view(results: list[Result]) -> Iterator[View]:
    scores = {(result.task.name, result.model): result.compute_mean("macro_f1") for result in results}
    means = {
        model: [float(np.mean([scores[f"new-{task}-{rumour}", model] for rumour in CLAIMS])) for task in _UNSEEN_TASKS]
        for model in dict.fromkeys(result.model for result in results)
        if all((f"new-{task}-{rumour}", model) in scores for task in _UNSEEN_TASKS for rumour in CLAIMS)
    }
    if means:
        table: list[list[Any]] = [["Model", *_UNSEEN_TASKS], *([model, *row] for model, row in means.items())]
        chart = render_bar_chart(list(_UNSEEN_TASKS), means, "Macro-F1")
        yield View("On an unseen rumour", "The mean macro-F1 over the three rumours.", chart, table)


def build_belief_views(posts: pd.DataFrame) -> list[View]:
    """Returns one view per `rumour`. `posts` also has `text`, `stance`, `published` and optionally `label_basis`."""
    views = []
    for rumour, rumour_posts in posts.groupby("rumour"):
        period_scores = compute_belief_by_period(rumour_posts, _PAPER_SAMPLE_SIZE)
        silver_count = int((rumour_posts["label_basis"] == "model").sum()) if "label_basis" in rumour_posts else 0
        description = (
            f"Believers' count of each tag over deniers', on samples of up to {_PAPER_SAMPLE_SIZE} distinct posts "
            f"each, with a 95% interval; under {MIN_SAMPLE_SIZE} gives no score. Of {len(rumour_posts):,} posts, "
            f"{silver_count:,} are model-labelled. On its Obama rumour, whose text is not public, the paper finds CB "
            "above 1 and NCB below 1 in each of three years."
        )
        chart, table = render_belief_chart(period_scores), build_belief_table(period_scores)
        views.append(View(f"Belief scores: {rumour}", description, chart, table))
    return views
