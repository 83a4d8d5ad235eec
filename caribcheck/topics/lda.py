"""Fits and scores an LDA topic model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from scipy.sparse import csr_matrix
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer

from caribcheck.core.errors import CaribcheckError
from caribcheck.topics.words import extract_content_words

_MIN_TEXTS = 20
_MIN_WORDS = _TOP_WORDS = 10
_MAX_WORDS = 20_000
_DEFAULT_TOPIC_COUNT, _TEXTS_PER_TOPIC = 10, 10
_HOLDOUT_DIVISOR = 10  # One text in this many is held out.
# A large set needs fewer passes: fitting stops after about this many texts, with a minimum of one pass.
_SAMPLE_BUDGET, _MAX_PASSES = 60_000, 20


class InsufficientTextError(CaribcheckError):
    """There are too few texts or shared words to fit meaningful topics."""


@dataclass(frozen=True)
class TopicModel:
    """A fitted topic model, with topics in descending order of size."""

    vocabulary: list[str]
    # Each row is a probability distribution: over words for a topic, and over topics for a text.
    topic_word_matrix: np.ndarray
    text_topic_matrix: np.ndarray
    counts: csr_matrix
    # C_v of each topic's top words: 0 to 1, and higher is better.
    coherence: float
    # On held-out texts. Lower is better.
    perplexity: float

    @property
    def lengths(self) -> np.ndarray:
        return np.ravel(self.counts.sum(axis=1))

    @property
    def shares(self) -> np.ndarray:
        """Each topic's fraction of all tokens."""
        return self.lengths @ self.text_topic_matrix / self.lengths.sum()

    @property
    def top_words(self) -> list[list[str]]:
        return _get_top_words(self.topic_word_matrix, self.vocabulary)


def fit_topics(texts: Sequence[str], topic_count: int | None = None) -> TopicModel:
    """Fits a topic model. The result is deterministic, and independent of the order and duplicates of `texts`."""
    documents, vocabulary = _build_documents(texts)
    topic_count = topic_count or min(_DEFAULT_TOPIC_COUNT, len(documents) // _TEXTS_PER_TOPIC)
    if topic_count > len(documents):
        raise InsufficientTextError(f"{len(documents)} distinct claims are too few for {topic_count} topics")
    vectorizer = CountVectorizer(analyzer=list, vocabulary=vocabulary)
    counts = vectorizer.transform(documents)
    rng = np.random.default_rng(0)
    test_indices, train_indices = np.split(rng.permutation(len(documents)), [len(documents) // _HOLDOUT_DIVISOR])
    pass_count = int(np.clip(_SAMPLE_BUDGET // len(train_indices), 1, _MAX_PASSES))
    method = "batch" if pass_count == _MAX_PASSES else "online"
    lda = LatentDirichletAllocation(topic_count, learning_method=method, max_iter=pass_count, random_state=0)
    lda.fit(counts[train_indices])
    topic_words, text_topics = lda.components_ / lda.components_.sum(axis=1, keepdims=True), lda.transform(counts)

    # scikit-learn's perplexity includes the whole model's prior term, which inflates it for few held-out texts. This
    # uses document completion: infer a text's topics from half of its words, and predict the other half.
    test_documents = [rng.permutation(documents[index]).tolist() for index in test_indices]
    inferred_topics = lda.transform(vectorizer.transform([document[1::2] for document in test_documents]))
    target_counts = vectorizer.transform([document[::2] for document in test_documents]).tocoo()
    likelihoods = (inferred_topics[target_counts.row] * topic_words.T[target_counts.col]).sum(axis=1)
    perplexity = np.exp(-np.average(np.log(likelihoods), weights=target_counts.data))

    top_words, dictionary = _get_top_words(topic_words, vocabulary), Dictionary(documents)
    coherence = CoherenceModel(topics=top_words, texts=documents, dictionary=dictionary, processes=1).get_coherence()
    order = np.argsort(-(np.ravel(counts.sum(axis=1)) @ text_topics), kind="stable")
    topic_words, text_topics = topic_words[order], text_topics[:, order]
    return TopicModel(vocabulary, topic_words, text_topics, counts, float(coherence), float(perplexity))


def _build_documents(texts: Sequence[str]) -> tuple[list[list[str]], list[str]]:
    """Returns the tokens of each distinct text, and the vocabulary: the words that occur in two or more texts."""
    unique_texts = sorted({tuple(words) for words in extract_content_words(sorted(set(texts))) if words})
    frequencies = Counter(word for words in unique_texts for word in dict.fromkeys(words))
    vocabulary = {word for word, frequency in frequencies.most_common(_MAX_WORDS) if frequency > 1}
    documents = [tokens for words in unique_texts if (tokens := [word for word in words if word in vocabulary])]
    if len(documents) < _MIN_TEXTS or len(vocabulary) < _MIN_WORDS:
        summary = f"{len(documents)} distinct claims share {len(vocabulary)} words"
        raise InsufficientTextError(f"{summary}; topics need {_MIN_TEXTS} claims and {_MIN_WORDS} words")
    return documents, sorted(vocabulary)


def _get_top_words(topic_words: np.ndarray, vocabulary: Sequence[str]) -> list[list[str]]:
    return [[vocabulary[index] for index in np.argsort(-row, kind="stable")[:_TOP_WORDS]] for row in topic_words]
