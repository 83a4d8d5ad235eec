"""Tests of model pins and of corrupt downloads. The hub is faked, on loopback."""

import hashlib
import json
import os
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import yaml
from huggingface_hub import constants
from safetensors.numpy import save

from caribcheck.core.errors import CaribcheckError
from caribcheck.nlp.inference.cross_encoder import CrossEncoder
from caribcheck.nlp.inference.model_ids import DEFAULT_REVISIONS, ENCODER, is_same_model, resolve_model
from caribcheck.nlp.inference.shipped_weights import load_weights, save_weights
from caribcheck.training.detector import Settings
from caribcheck.training.examples import Examples
from caribcheck.training.registry import build_detector, load_detector, save_detector
from tests.support.fake_site import FakeResponse

COMMIT, OTHER_COMMIT = "c" * 40, "d" * 40
PINNED_ENCODER = f"{ENCODER}@{DEFAULT_REVISIONS[ENCODER]}"
HEAD_NAMES = [f"{layer}.{key}" for layer in ("bert.pooler.dense", "classifier") for key in ("weight", "bias")]
FILES = {
    "config.json": json.dumps({"model_type": "bert", "architectures": ["BertForSequenceClassification"]}).encode(),
    "model.safetensors": save({name: np.ones(4, np.float32) for name in HEAD_NAMES}),
}
EXPECTED_HEAD = [[1] * 4] * len(HEAD_NAMES)


def load_head():
    return [tensor.tolist() for tensor in CrossEncoder("org/model")._head]


@pytest.fixture
def hub(tmp_path, monkeypatch, site_factory):
    """Serves `org/model`. Each entry of `faults` replaces one response to a GET of the weights."""
    # The client sends HEAD and then GET.
    faults, request_numbers = [], count()

    def serve_file(request):
        content = FILES[name := request.path.rpartition("/")[2]]
        git_hash = hashlib.sha1(b"blob %d\0" % len(content) + content)
        etag = (git_hash if name == "config.json" else hashlib.sha256(content)).hexdigest()
        is_download = name == "model.safetensors" and next(request_numbers) % 2
        if faults and is_download:
            return faults.pop(0)
        return FakeResponse(content, headers={"X-Repo-Commit": COMMIT, "ETag": etag})

    site = site_factory(faults={f"/org/model/resolve/{revision}/*": serve_file for revision in ("main", "v2", COMMIT)})
    monkeypatch.setattr(constants, "ENDPOINT", site.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", site.url + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    return SimpleNamespace(site=site, faults=faults, snapshot_dir=tmp_path / "models--org--model/snapshots" / COMMIT)


def test_default_models_resolve_to_their_pins_without_a_request(hub):
    params = yaml.safe_load((Path(__file__).parents[2] / "params.yaml").read_text())
    for name in (params["duplicates"]["encoder"], *params["check"].values(), params["translators"]["es"][-1]):
        assert resolve_model(name) == (name, DEFAULT_REVISIONS[name])
    assert is_same_model(ENCODER, PINNED_ENCODER) and not is_same_model(ENCODER, f"{ENCODER}@{COMMIT}")
    assert not hub.site.requests


def test_named_revision_resolves_to_a_commit(hub):
    assert resolve_model("org/model@v2") == ("org/model", COMMIT)
    with pytest.raises(CaribcheckError, match="could not get the model org/model@v3"):
        resolve_model("org/model@v3")


@pytest.mark.parametrize("file_name", FILES)
def test_truncated_cached_file_is_downloaded_again(hub, file_name):
    assert load_head() == EXPECTED_HEAD
    (hub.snapshot_dir / file_name).write_bytes(FILES[file_name][:20])
    assert load_head() == EXPECTED_HEAD
    assert os.environ["DISABLE_SAFETENSORS_CONVERSION"] == "1"


def test_weights_that_load_but_mismatch_their_hash_are_never_used(hub):
    hub.faults += [FakeResponse(FILES["model.safetensors"][:-4] + bytes(4))] * 3
    with pytest.raises(CaribcheckError, match=r"org/model.*model\.safetensors is corrupt"):
        load_head()
    assert load_head() == EXPECTED_HEAD and not hub.faults


def test_download_honours_retry_after(hub, monkeypatch):
    delays = []
    monkeypatch.setattr("huggingface_hub.utils._http.time", SimpleNamespace(sleep=delays.append))
    hub.faults.append(FakeResponse(status=429, headers={"Retry-After": "30"}))
    assert load_head() == EXPECTED_HEAD and delays[0] >= 30


def test_shipped_weights_require_the_commit_that_they_were_fitted_on(tmp_path):
    save_weights({"bias": np.ones(1)}, path := tmp_path / "head.safetensors", ENCODER)
    assert load_weights(path, PINNED_ENCODER)["bias"] == 1
    with pytest.raises(CaribcheckError, match=f"fitted on {PINNED_ENCODER}, not on {ENCODER}@{COMMIT}"):
        load_weights(path, f"{ENCODER}@{COMMIT}")


@pytest.mark.parametrize("model_name", ["default", "encoder-svm"])
def test_saved_detector_loads_the_commit_that_it_was_fitted_on(tmp_path, monkeypatch, model_name):
    model_ids = []

    def get_encoder(model_id):
        model_ids.append(model_id)
        return lambda texts: np.array([[127, 0] if "hoax" in text else [0, 127] for text in texts], np.int8)

    resources = SimpleNamespace(get_encoder=get_encoder, get_claim_encoder=get_encoder)
    detector = build_detector(model_name, Settings(), resources)
    detector.fit(Examples([f"{word} {index}" for index in range(20) for word in ("news", "hoax")], [0, 1] * 20))
    save_detector(detector, tmp_path)
    monkeypatch.setitem(DEFAULT_REVISIONS, ENCODER, OTHER_COMMIT)
    assert load_detector(tmp_path, resources).predict_risks(["hoax"])[0] > 0.5
    assert set(model_ids) == {PINNED_ENCODER}
