"""Fetching pretrained word vectors."""

import hashlib
import importlib.util
import zipfile

import numpy as np
import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.crawlers.datasets import word_vectors as sources
from caribcheck.training.features.word_vectors import read_vectors


@pytest.fixture(autouse=True)
def temporary_directories(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("CARIBCHECK_DATASETS", str(tmp_path / "datasets"))


def test_glove_is_extracted_from_verified_archive(tmp_path, monkeypatch):
    archive_path = tmp_path / "datasets/glove/glove.6B.zip"
    archive_path.parent.mkdir(parents=True)
    with zipfile.ZipFile(archive_path, "w") as archive:
        archive.writestr("glove.6B.100d.txt", "the 0.5 1\n")
    with pytest.raises(CaribcheckError, match="checksum mismatch"):
        sources.fetch_word_vectors(["glove.6B.100d"], tmp_path)
    monkeypatch.setattr(sources, "_GLOVE_SHA256", hashlib.sha256(archive_path.read_bytes()).hexdigest())
    assert sources.fetch_word_vectors(["glove.6B.100d", "en_core_web_md"], tmp_path).read_text() == "the 0.5 1\n"


def test_unavailable_vectors_raise_error(tmp_path):
    with pytest.raises(CaribcheckError, match=r"no word vectors are available.*CARIBCHECK_OFFLINE"):
        sources.fetch_word_vectors(["glove.6B.100d"], tmp_path)
    with pytest.raises(CaribcheckError, match="neither a file nor one of"):
        sources.fetch_word_vectors(["glove", "en_core_web_md"], tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(not importlib.util.find_spec("en_core_web_md"), reason="spaCy's English model is not installed")
def test_exported_spacy_vectors_preserve_similarity(tmp_path):
    path = sources.fetch_word_vectors(["glove.6B.100d", "en_core_web_md"], tmp_path)
    vectors = {
        word: row / np.linalg.norm(row) for word, row in read_vectors(path, {"virus", "disease", "table"}, 0).items()
    }
    path.unlink()
    assert path.stem == "en_core_web_md" and vectors["virus"] @ vectors["disease"] > vectors["virus"] @ vectors["table"]
