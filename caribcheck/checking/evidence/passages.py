"""Selects candidate evidence sentences from the articles retrieved for a claim."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from caribcheck.checking.evidence.article_index import Article
from caribcheck.checking.evidence.reported_speech import is_reported_speech, parse_cached
from caribcheck.core.text.phrase_matcher import normalize_phrase, split_words
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.lexicon.entities import DENIAL, NEGATION
from caribcheck.nlp.translation.segmentation import segment_text

_STEM_LENGTH = 5
_MIN_WORDS = 4
# The fraction of a claim's content words that a sentence in the same language must contain.
_MIN_OVERLAP = 0.3
# Languages share only names and cognates, so a foreign article's first sentences get this minimum overlap.
_LEAD_SENTENCES, _LEAD_OVERLAP = 2, 0.5
# A sentence with this fraction and this number of the claim's content words is relevant, so it is not encoded.
_CLOSE_OVERLAP, _CLOSE_WORD_COUNT = 0.6, 3
_MAX_PASSAGES, _MAX_PER_ARTICLE = 3, 2
# Encoding a sentence is the slowest step.
_MAX_ENCODED_PASSAGES = 2
# Sentences on each side of a passage.
_CONTEXT_SIZE = 2


class Passage(NamedTuple):
    text: str
    next_sentence: str
    # The headline, and the sentences around `text`, including itself.
    context: tuple[str, ...]
    article: Article
    # The fraction of the claim's content words that it contains.
    overlap: float
    # Whether `overlap` is too low to show relevance without the sentence's vector.
    needs_encoding: bool

    @property
    def claim(self) -> Claim:
        return Claim(self.text, self.article.language, "")


def extract_content_words(text: str, language: str) -> list[str]:
    """Returns the content words of `text`. Negations are excluded, so that refuting evidence also matches."""
    terms = parse_cached(text, language).terms
    return [word for term in terms if term.entity not in (NEGATION, DENIAL) for word in split_words(term.surface)]


def select_passages(claim: Claim, articles: Sequence[Article]) -> list[Passage]:
    """Returns the best passages, in descending order of word overlap."""
    locations = parse_cached(claim.text, claim.language).entities.get("place", set())
    candidates = (passage for article in articles for passage in _iter_passages(claim, article))
    # Outlets republish the same agency text, so passages are keyed by their words.
    passages: dict[str, Passage] = {}
    for passage in sorted(candidates, key=_get_sort_key):
        if passage.needs_encoding and len(passages) >= _MAX_ENCODED_PASSAGES:
            continue
        if sum(other.article is passage.article for other in passages.values()) == _MAX_PER_ARTICLE:
            continue
        is_reported = is_reported_speech(passage.text, passage.next_sentence, passage.article)
        if not is_reported and not _has_location_conflict(locations, passage):
            passages.setdefault(normalize_phrase(passage.text), passage)
        if len(passages) == _MAX_PASSAGES:
            break
    return list(passages.values())


def _get_sort_key(passage: Passage) -> tuple[float, int]:
    """Among close passages, a shorter one is nearer to the claim. Other ties keep the order of the articles."""
    return -passage.overlap, 0 if passage.needs_encoding else len(passage.text)


def _iter_passages(claim: Claim, article: Article) -> Iterator[Passage]:
    use_english = bool(claim.english) and article.language == "en"
    query = (claim.english, "en") if use_english else (claim.text, claim.language)
    query_stems = _stem_words(extract_content_words(*query))
    is_cross_lingual = article.language != claim.language and not use_english
    lines = [article.title, *article.body.splitlines()]
    sentences = [sentence for line in lines for sentence in segment_text(line, article.language)]
    for index, (sentence, next_sentence) in enumerate(pairwise([*sentences, ""])):
        tokens = split_words(sentence)
        shared_count = len(query_stems & _stem_words(tokens))
        overlap = shared_count / max(len(query_stems), 1)
        needs_encoding = is_cross_lingual or overlap < _CLOSE_OVERLAP or shared_count < _CLOSE_WORD_COUNT
        if is_cross_lingual and index < _LEAD_SENTENCES:
            overlap = max(overlap, _LEAD_OVERLAP)
        if overlap >= _MIN_OVERLAP and len(tokens) >= _MIN_WORDS and not sentence.rstrip("\"”»’' ").endswith("?"):
            context = article.title, *sentences[max(index - _CONTEXT_SIZE, 0) : index + _CONTEXT_SIZE + 1]
            yield Passage(sentence, next_sentence, context, article, overlap, needs_encoding)


def _stem_words(words: Sequence[str]) -> set[str]:
    return {word.removesuffix("s")[:_STEM_LENGTH] for word in words}


def _has_location_conflict(locations: set[str], passage: Passage) -> bool:
    """NLI models misread another location as a contradiction. A sentence with no location uses the headline's."""
    for text in (passage.text, passage.article.title) if locations else ():
        if passage_locations := parse_cached(text, passage.article.language).entities.get("place"):
            return passage_locations.isdisjoint(locations)
    return False
