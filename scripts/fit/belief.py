"""Fits the belief tagger's two models and writes them to caribcheck/rumours/belief/tagger.safetensors.

CARIBCHECK_DATASETS=DIR python -m scripts.fit.belief

It needs spaCy's en_core_web_md. The rated data sets annotate only some verbs and contain no posts, so spaCy's parser
labels the predicates for the predicate detector.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
import spacy
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression

from caribcheck.core.text.normalize import clean_text
from caribcheck.crawlers.datasets.resources import fetch_resource_file
from caribcheck.rumours.belief import tagger
from caribcheck.rumours.belief.frames import assign_frames
from scripts.fit.datasets.belief import DATASET_NAMES, load_rated_sentences, retokenize_words

# Tuned on the dev splits. UDS is the largest and noisiest data set, with two raters per predicate.
_WEIGHTS = {"UDS_IH2": 1.0, "UW": 2.0, "MEANTIME": 2.0, "CommitmentBank": 3.0}


def parse_sentences(texts: Iterable[str]) -> Iterator[tuple[list[str], set[int]]]:
    """Yields the words of each sentence, and the indices of its predicates."""
    parser = spacy.load("en_core_web_md", exclude=["ner", "lemmatizer"])
    for document in parser.pipe(texts):
        for sentence in document.sents:
            tokens = [token for token in sentence if not (token.is_space or token.like_url or token.text in "#@")]
            words, indices = retokenize_words([token.text for token in tokens])
            verb_mask = (
                token.pos_ in ("VERB", "AUX") and token.dep_ not in ("aux", "auxpass", "amod") for token in tokens
            )
            yield words, {index for index, is_verb in zip(indices, verb_mask, strict=True) if is_verb}


def load_posts(file_name: str) -> list[str]:
    return list(dict.fromkeys(map(clean_text, pd.read_csv(fetch_resource_file("constraint2021", file_name))["tweet"])))


def fit_weights(
    rows: Iterable[list[str]], labels: list[bool], inverse_penalty: float, weights: list[float] | None
) -> np.ndarray:
    model = LogisticRegression(C=inverse_penalty, solver="liblinear", dual=True, fit_intercept=False, random_state=0)
    return model.fit(tagger.hash_features(rows), labels, sample_weight=weights).coef_[0].astype(np.float16)


def fit_predicates() -> np.ndarray:
    prose = [" ".join(sentence.words) for sentence in load_rated_sentences("UDS_IH2", "train")]
    sentences = list(parse_sentences([*prose, *load_posts("Constraint_Train.csv")]))
    labels = [index in indices for words, indices in sentences for index in range(len(words))]
    return fit_weights(
        (row for words, _ in sentences for row in tagger.extract_word_features(words)), labels, 0.5, None
    )


def fit_commitment() -> np.ndarray:
    rows, labels, weights = [], [], []
    for name in DATASET_NAMES:
        for sentence in load_rated_sentences(name, "train"):
            frames = assign_frames(sentence.words)
            rows += (
                tagger.extract_commitment_features(sentence.words, index, frames[index]) for index in sentence.ratings
            )
            labels += map(sentence.is_committed, sentence.ratings)
            weights += [_WEIGHTS[name]] * len(sentence.ratings)
    return fit_weights(rows, labels, 0.2, weights)


def main() -> None:
    weights = {"predicate": fit_predicates()}
    # Saved first, because loading the CommitmentBank uses the predicate detector.
    save_file(weights, tagger.WEIGHTS_PATH)
    save_file(weights | {"commitment": fit_commitment()}, tagger.WEIGHTS_PATH)


if __name__ == "__main__":
    main()
