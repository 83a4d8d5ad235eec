"""Models and experiments when the libraries of the `research` extra cannot be imported."""

import re
import sys

import pytest

from caribcheck.core.atomic_io import write_json
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.datasets.word_vectors import fetch_word_vectors
from caribcheck.experiments.registry import load_study
from caribcheck.experiments.runner import StudyRunner
from caribcheck.experiments.study import Arm, Entry, Study, Task
from caribcheck.nlp.spacy_model import load_english_model
from caribcheck.training.detector import Settings
from caribcheck.training.registry import build_detector, load_detector
from tests.support.tiny_encoder import generate_examples

INSTALL_HINT = re.escape("from the research extra: pip install 'caribcheck[research]'")
EXAMPLES = generate_examples(40)


@pytest.fixture(autouse=True)
def blocked_imports(monkeypatch):
    for module in ("gensim", "pyLDAvis", "empath", "spacy"):
        monkeypatch.setitem(sys.modules, module, None)


@pytest.mark.parametrize(
    ("name", "modules"), [("3layer-text-nb", "spacy, empath"), ("word2vec-lstm", "gensim"), ("glove-bilstm", "spacy")]
)
def test_training_and_loading_name_the_extra(name, modules, tmp_path):
    expected = f"^the model {name} needs {modules} {INSTALL_HINT}$"
    with pytest.raises(PermanentError, match=expected):
        build_detector(name, Settings(), None).fit(EXAMPLES)
    write_json(tmp_path / "detector.json", {"format": 2, "model": name, "settings": {}})
    with pytest.raises(PermanentError, match=expected):
        load_detector(tmp_path, None)


def test_experiment_fails_before_training_unless_other_models_are_selected(harness):
    workspace = Workspace(harness.root)
    study = Study("Synthetic", [], [Arm(EXAMPLES, [Task("I", EXAMPLES)], [Entry("tlv"), Entry("3layer-text-nb")])])
    with pytest.raises(PermanentError, match=INSTALL_HINT):
        next(StudyRunner(study, workspace).run_models(1))
    runner = StudyRunner(study, workspace, ["tlv"])
    assert list(runner.run_models(1))[-1].model == list(runner.iter_cached_results())[-1].model == "tlv"
    with pytest.raises(PermanentError, match=f"the checkthat experiment needs spacy {INSTALL_HINT}"):
        load_study("checkthat", workspace)


def test_spacy_word_vectors_name_the_extra(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    load_english_model.cache_clear()
    with pytest.raises(CaribcheckError, match=INSTALL_HINT):
        fetch_word_vectors(["en_core_web_md"], tmp_path)
