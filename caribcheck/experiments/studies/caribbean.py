"""Lucas, Cui, Le and Lee 2022, "Detecting False Claims in Low-Resource Regions: A Case Study of Caribbean Islands"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from caribcheck.core.workspace import Workspace
from caribcheck.experiments.datasets.claims import augment_examples, load_coaid, split_examples
from caribcheck.experiments.datasets.proxy_test_set import build_proxy_set, drop_seen_clusters, load_spanish_headlines
from caribcheck.experiments.study import Arm, Entry, Result, Study, Task, View
from caribcheck.rendering.charts import render_bar_chart, render_box_plots
from caribcheck.training.detector import Settings
from caribcheck.training.evaluation import metrics
from caribcheck.training.examples import Examples

_RUN_COUNT = 5
# The paper's 30 epochs of RMSProp are for its small networks. An encoder converges in 3.
_ENCODER_SETTINGS = Settings(epochs=3, balanced=False)
_PAPER_SCORES = {
    ("I", "lstm"): (0.5991, 0.5721, 0.6923),
    ("I", "bigru"): (0.5708, 0.5457, 0.6792),
    ("I", "rnn"): (0.4147, 0.3950, 0.6651),
    ("I", "cnn"): (0.5326, 0.510, 0.7565),
    ("I", "rf"): (0.3439, 0.3261, 0.6152),
    ("II", "lstm"): (0.5405, -0.0704, 0.5361),
    ("II", "bigru"): (0.5020, -0.3164, 0.4632),
    ("II", "rnn"): (0.2013, 0.0213, 0.5603),
    ("II", "cnn"): (0.3574, -0.1864, 0.5151),
    ("II", "rf"): (0.3316, -0.6427, 0.5121),
    ("III", "lstm"): (0.4649, -0.0735, 0.4990),
    ("III", "bigru"): (0.5268, -0.1809, 0.4954),
    ("III", "rnn"): (0.2963, 0.0226, 0.5543),
    ("III", "cnn"): (0.4884, -0.0830, 0.5164),
    ("III", "rf"): (0.3923, -0.5196, 0.5384),
    ("IV", "bert"): (0.5476, -0.1578, 0.5852),
    ("V", "bert"): (0.5485, -0.1656, 0.5695),
}
_DESCRIPTION = (
    "Lucas et al. 2022 trained detectors on CoAID, a set of COVID-19 claims from the United States, and tested them on "
    "Caribbean claims. False is the positive class. Tasks II and III score the small models, and IV and V the "
    "fine-tuned encoders, on the same claims.",
    "The paper's 273 Caribbean claims are not public, so its figures for Tasks II to V are of other data. Ours are of "
    "fact-checked claims that name a Caribbean place, few of them on COVID-19. In the translated set the false claims "
    "and the real ones come from different sources, so a score on it partly measures style.",
    "mbert and the minilm rows are what the paper left as future work: multilingual BERT, and on a smaller "
    "multilingual encoder, class weights, augmentation and Caribbean training rows.",
)
_PAPER_BASELINES = ("lstm", "bigru", "rnn", "cnn", "rf")
_TITLES = {metric: metrics.METRICS[metric][0] for metric in metrics.DETECTION_METRICS}

_Results = dict[tuple[str, str], Result]


def build_study(workspace: Workspace) -> Study:
    titles = load_coaid()
    train, test = split_examples(titles, 0.25)
    proxy_rows = build_proxy_set(workspace, titles.texts)
    english_set = Examples.from_rows(proxy_rows[proxy_rows["language"] == "en"])
    original_set, translated_set = _build_parallel_examples(proxy_rows[proxy_rows["language"] != "en"])
    spanish_set, spanish_en_set = _build_parallel_examples(load_spanish_headlines(workspace))
    caribbean_train, holdout_set = split_examples(english_set, 0.5)

    task_1 = Task("I", test, "A quarter of CoAID's distinct titles.")
    task_2 = Task("II", english_set, "Fact-checked English claims that name a Caribbean place.")
    description = "Translated Caribbean claims rated false, and Puerto Rican headlines presumed real."
    task_3 = Task("III", translated_set, description)
    news_task = Task("III-spanish", spanish_en_set, "Translated Spanish COVID-19 headlines; not Caribbean.")
    encoder_tasks = [replace(task_2, name="IV"), replace(task_3, name="V"), replace(news_task, name="V-spanish")]
    half_task = Task("IV-half", holdout_set, "The half of Task IV that no model trains on.")
    original_task = Task("V-original", original_set, "The claims of Task V as published.")
    spanish_task = Task("V-spanish-original", spanish_set, "The Spanish headlines as published.")
    all_tasks = [task_1, *encoder_tasks, half_task, original_task, spanish_task]
    unseen_tasks = [task for task in all_tasks if task.name != "IV"]
    extended_train = Examples(train.texts + caribbean_train.texts, train.labels + caribbean_train.labels)
    baselines = [Entry(name, run_count=_RUN_COUNT) for name in _PAPER_BASELINES]
    bert, mbert, minilm = (Entry(name, name, _ENCODER_SETTINGS, _RUN_COUNT) for name in ("bert", "mbert", "minilm"))
    balanced_minilm = replace(minilm, name="minilm-balanced", settings=replace(_ENCODER_SETTINGS, balanced=True))
    arms = [
        Arm(train, [task_1, task_2, task_3, news_task], baselines, is_extensible=False),
        Arm(train, [task_1, *encoder_tasks], [bert], is_extensible=False),
        Arm(train, all_tasks, [mbert, minilm, balanced_minilm]),
        Arm(augment_examples(train), all_tasks, [replace(minilm, name="minilm-augmented")], is_extensible=False),
        Arm(extended_train, unseen_tasks, [replace(minilm, name="minilm-caribbean")], is_extensible=False),
    ]
    paper_scores = {key: dict(zip(metrics.DETECTION_METRICS, row, strict=True)) for key, row in _PAPER_SCORES.items()}
    rows = pd.DataFrame({"text": test.texts, "language": "en", "text_en": test.texts, "row_index": range(len(test))})
    views = partial(build_views, novel_indices=drop_seen_clusters(rows, train.texts, workspace)["row_index"].tolist())
    return Study("False claims in the Caribbean", _DESCRIPTION, arms, paper_scores=paper_scores, build_views=views)


def _build_parallel_examples(rows: pd.DataFrame) -> tuple[Examples, Examples]:
    """Returns the rows that have a translation twice: as published, and in English."""
    rows = rows[rows["text_en"].notna()]
    return Examples.from_rows(rows), Examples.from_rows(rows.assign(text=rows["text_en"]))


def build_views(results: list[Result], novel_indices: Sequence[int]) -> list[View]:
    """Returns the report's views. `novel_indices` selects the Task I titles that paraphrase no training title."""
    results_by_key = {(result.task.name, result.model): result for result in results}
    return [
        *_build_box_views(results_by_key),
        *_build_bar_views(results_by_key),
        *_build_translation_loss_view(results_by_key),
        _build_deduplicated_view(results_by_key, novel_indices),
    ]


def _build_box_views(results_by_key: _Results) -> Iterator[View]:
    runs: dict[str, list[dict[str, float]]] = {}
    for task, name in product(("I", "II", "III", "III-spanish"), _PAPER_BASELINES):
        if result := results_by_key.get((task, name)):
            runs.setdefault(task, []).extend(result.scores)
    if not runs:
        return
    values = {title: {task: [run[metric] for run in runs[task]] for task in runs} for metric, title in _TITLES.items()}
    yield View("Each score from task to task", "Every run of the paper's five small models.", render_box_plots(values))
    task_scores = {f"Task {task}": {title: values[title][task] for title in values} for task in runs}
    yield View("Each task's scores", chart=render_box_plots(task_scores))


def _build_bar_views(results_by_key: _Results) -> Iterator[View]:
    for tasks in (("II", "IV"), ("III", "V"), ("III-spanish", "V-spanish")):
        if results := {name: result for (task, name), result in results_by_key.items() if task in tasks}:
            series = {
                _TITLES[metric]: [result.compute_mean(metric) for result in results.values()] for metric in _TITLES
            }
            chart = render_bar_chart(list(results), series, "Mean over the runs")
            yield View("Task {} beside Task {}".format(*tasks), chart=chart)


def _build_translation_loss_view(results_by_key: _Results) -> Iterator[View]:
    table: list[list[object]] = [["Task", "Model", "n", "Kappa as published", "Translated", "Loss", "95% interval"]]
    for (task, name), result in results_by_key.items():
        if (baseline := results_by_key.get((f"{task}-original", name))) and name != "majority":
            labels = result.task.examples.labels
            kappas = baseline.compute_mean("kappa"), result.compute_mean("kappa")
            ci_low, ci_high = metrics.bootstrap_difference(labels, baseline.runs, result.runs, "kappa")
            table.append([task, name, len(labels), *kappas, kappas[0] - kappas[1], f"{ci_low:.2f} to {ci_high:.2f}"])
    if table[1:]:
        description = "One multilingual model scores the same claims twice. An interval that includes 0 shows no loss."
        yield View("Translation loss", description, table=table)


def _build_deduplicated_view(results_by_key: _Results, novel_indices: Sequence[int]) -> View:
    table: list[list[object]] = [["Model", "n", *_TITLES.values()]]
    for (task, name), result in results_by_key.items():
        if task == "I":
            labels = result.task.examples.select_rows(novel_indices).labels
            runs = [(run.probabilities[list(novel_indices)], run.threshold) for run in result.runs]
            scores = [metrics.compute_metrics(labels, risks, threshold=threshold) for risks, threshold in runs]
            cells = [
                f"{np.mean([run_scores[metric] for run_scores in scores]):.3f} ({ci_low:.2f} to {ci_high:.2f})"
                for metric, (ci_low, ci_high) in metrics.bootstrap_intervals(labels, runs).items()
            ]
            table.append([name, len(labels), *cells])
    description = "One test title of each cluster, without the clusters that contain a training title."
    return View("Task I without paraphrases", description, table=table)
