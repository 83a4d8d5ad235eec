"""Porter stemming. Saved models depend on the stems of Martin Porter's reference implementation."""

from functools import lru_cache


@lru_cache(maxsize=100_000)
def stem_word(word: str) -> str:
    """Returns the lower-case stem of `word`."""
    from nltk.stem import PorterStemmer  # A GPU worker may lack it.

    return str(PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem(word))
