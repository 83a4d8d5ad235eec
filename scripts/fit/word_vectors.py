"""The frequent words of a language, and their LaBSE vectors. Only `word_translations` uses this module."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import simplemma
import wordfreq
from tokenizers import Tokenizer

from caribcheck.cache.item_cache import ItemCache, get_user_cache_dir
from caribcheck.nlp.inference.batching import batch_by_length
from caribcheck.nlp.inference.encoder_engine import load_ctranslate2_encoder
from caribcheck.nlp.inference.hub import get_or_convert_model
from caribcheck.nlp.inference.model_ids import HubModel

LABSE = HubModel("sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b")
FORM_COUNT = 60_000
# The encoder's cost limits these. An inflected form outside the most frequent is translated through its lemma.
_LEMMA_COUNT, _ENGLISH_LEMMA_COUNT, _ENCODED_FORM_COUNT = 12_000, 18_000, 2_500
# A rarer word is taken for a foreign word or a name, unless it is in the lemmatizer's dictionary.
_UNLISTED_WORD_COUNT = 8_000
_TOKENS_PER_BATCH = 512


@cache
def get_lemmas(language: str) -> dict[str, str]:
    """Returns the lemma of each frequent word, most frequent first."""
    words = filter(str.isalpha, wordfreq.top_n_list(language, FORM_COUNT))
    return {word: simplemma.lemmatize(word, language).lower() for word in words}


def select_words(language: str) -> list[str]:
    """Returns the lemmas and the inflected forms to encode."""
    lemmas = get_lemmas(language)
    listed_lemmas = dict.fromkeys(
        lemma
        for rank, (word, lemma) in enumerate(lemmas.items())
        if rank < _UNLISTED_WORD_COUNT or simplemma.is_known(word, language)
    )
    lemma_count = _ENGLISH_LEMMA_COUNT if language == "en" else _LEMMA_COUNT
    words = dict.fromkeys([*list(lemmas)[:_ENCODED_FORM_COUNT], *list(listed_lemmas)[:lemma_count]])
    return [word for word in words if word.isalpha()]


def encode_words(words: Sequence[str]) -> np.ndarray:
    """Returns a vector per word, centered on the mean of `words` and normalized."""
    item_cache = ItemCache(get_user_cache_dir() / "fit" / "word_vectors.sqlite", str(LABSE), kind=LABSE.name)
    vector_bytes = item_cache.get_or_compute_bytes(list(words), _compute_vectors)
    vectors = np.array([np.frombuffer(vector_bytes[word], np.float16) for word in words], np.float32)
    vectors -= vectors.mean(axis=0)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _compute_vectors(words: list[str]) -> Iterator[tuple[str, bytes]]:
    model_dir = get_or_convert_model(*LABSE)
    model = load_ctranslate2_encoder(model_dir)
    tokenizer = Tokenizer.from_file(str(model_dir / "tokenizer" / "tokenizer.json"))
    tokenizer.no_padding()
    token_ids = [encoding.ids for encoding in tokenizer.encode_batch(words)]
    for batch in batch_by_length(map(len, token_ids), _TOKENS_PER_BATCH):
        vectors = np.array(model.forward_batch([token_ids[index] for index in batch]).pooler_output)
        yield from ((words[index], row.astype(np.float16).tobytes()) for index, row in zip(batch, vectors, strict=True))
