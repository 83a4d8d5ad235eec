"""Provides pretrained word vectors as a file in GloVe format."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.progress import log
from caribcheck.crawlers.datasets.downloads import fetch_dataset_file
from caribcheck.nlp.spacy_model import load_english_model

# Pennington, Socher and Manning 2014; public domain (PDDL).
_GLOVE_URL = "https://downloads.cs.stanford.edu/nlp/data/glove.6B.zip"
_GLOVE_SHA256 = "617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb"
_GLOVE_NAMES = [f"glove.6B.{size}d" for size in (50, 100, 200, 300)]
_SPACY_MODEL = "en_core_web_md"


def fetch_word_vectors(choices: Sequence[str], root: Path) -> Path:
    """Returns the path of the first available of `choices`: a GloVe name, the spaCy model or a path under `root`."""
    reasons = []
    for choice in choices:
        if choice not in (*_GLOVE_NAMES, _SPACY_MODEL):
            if not (path := root / Path(choice).expanduser()).is_file():
                names = ", ".join((*_GLOVE_NAMES, _SPACY_MODEL))
                raise PermanentError(f"params.yaml: the word vectors {choice!r} are neither a file nor one of {names}")
        elif not (path := get_user_cache_dir() / "word_vectors" / f"{choice}.txt").exists():
            try:
                (_unpack_glove if choice in _GLOVE_NAMES else _export_spacy)(path)
            except CaribcheckError as error:
                reasons.append(f"{choice}: {error}")
                continue
        for reason in reasons:
            log.warning("  using the word vectors %s instead of the unavailable %s", choice, reason)
        return path
    raise CaribcheckError(f"no word vectors are available. {'. '.join(reasons)}")


def _unpack_glove(path: Path) -> None:
    archive_path = fetch_dataset_file("glove/glove.6B.zip", _GLOVE_URL, _GLOVE_SHA256)
    with ZipFile(archive_path) as archive, write_atomically(path) as temporary_path, temporary_path.open("wb") as file:
        shutil.copyfileobj(archive.open(path.name), file)


def _export_spacy(path: Path) -> None:
    """Writes the spaCy model's vectors to `path`, with lower-case words as in GloVe."""
    vocabulary = load_english_model().vocab
    rows: dict[str, int] = {}
    for key, row in vocabulary.vectors.key2row.items():
        word = vocabulary.strings[key]
        if word.isalnum() and (word == word.lower() or word.lower() not in rows):
            rows[word.lower()] = row
    # Many words share a row.
    formatted_vectors = [" ".join(f"{value:.3g}" for value in vector) for vector in vocabulary.vectors.data.tolist()]
    with write_atomically(path) as temporary_path, temporary_path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{word} {formatted_vectors[row]}\n" for word, row in rows.items())
