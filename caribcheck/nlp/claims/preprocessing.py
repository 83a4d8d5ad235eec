"""Prepares a claim's text for comparison and encoding."""

import re

from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.patterns import LINK, WORD
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.cleaning import RETWEET_PREFIX, find_trailing_tags
from caribcheck.nlp.lexicon.entities import DENIAL, STOP_WORD, Entity, get_entity_matcher, get_word_set
from caribcheck.nlp.territories import find_territories

_LINK_OR_RETWEET = re.compile(f"{LINK.pattern}|^{RETWEET_PREFIX}")
# Mac Roman curly quotes decoded as Windows-1252. The results are letters, so generic mojibake repair skips them.
_MAC_QUOTES = re.compile(r"(?<!\w)Ò([^ÒÓ]+)Ó(?!\w)")
_MAC_APOSTROPHE = re.compile("(?<=[a-z])Õ")
_HASHTAG = re.compile(r"[#@][^\W\d]")
_TAG = re.compile(r"^\W{0,4}(\w+(?: \w+)?) ?(?:[:!|\]]+|[-–—] ) ?")
_COVID = re.compile(r"(?i)\b(?:(?:novel|new|nuevo|nouveau) )?(?:covid(?:[- ]?19)?|corona ?virus|sars-cov-2)\b")
_ARTICLES = {"a", "an", "the"}
_MAX_LEAD_IN_WORDS = 14
# If stripping leaves fewer words, the original text is kept.
_MIN_WORDS = 3


def strip_boilerplate(text: str, language: str) -> str:
    """Returns `text` without URLs, trailing hashtags and a lead-in such as "A video shows that"."""
    repaired_text = _MAC_QUOTES.sub(r'"\1"', _MAC_APOSTROPHE.sub("'", text))
    claim = _strip_hashtags(_LINK_OR_RETWEET.sub(" ", repaired_text).split(), language)
    if (tag := _TAG.match(claim)) and set(split_words(tag[1])) <= get_word_set("lead_in", "tags"):
        claim = claim[tag.end() :]
    claim = _strip_lead_in(_strip_lead_in(claim))
    return claim if len(claim.split(maxsplit=_MIN_WORDS)) >= _MIN_WORDS else text


def normalize_for_encoder(claim: str) -> str:
    """Normalizes capitals, final punctuation and names for COVID-19, to all of which the encoder is sensitive."""
    claim = _COVID.sub("covid", claim.lower() if claim.isupper() else claim).strip(' .!"“”')
    return claim[:1].upper() + claim[1:]


def get_text_key(claim: str) -> str:
    """Returns a key that is equal for claims differing only in case, accents, punctuation and English articles."""
    return " ".join(word for word in split_words(claim) if word not in _ARTICLES) or claim


def _strip_hashtags(tokens: list[str], language: str) -> str:
    def has_entity(token: str, entity: Entity) -> bool:
        return entity in get_entity_matcher(language).find_values(split_words(token))

    end = find_trailing_tags(tokens, _HASHTAG.match)
    # In "a cure for #dengue", the first hashtag is part of the sentence.
    if 0 < end < len(tokens) and tokens[end - 1][-1].isalpha():
        end += end <= _MIN_WORDS or has_entity(tokens[end - 1], STOP_WORD)
    content_tags = [tag for tag in tokens[end:] if find_territories(tag) or has_entity(tag, DENIAL)]
    return " ".join(token.lstrip("#@") for token in tokens[:end] + content_tags)


def _strip_lead_in(claim: str) -> str:
    start, has_medium, after_verb = 0, False, False
    for index, match in zip(range(_MAX_LEAD_IN_WORDS), WORD.finditer(claim), strict=False):
        word = fold_text(match[0])
        if after_verb:
            if word in get_word_set("lead_in", "conjunctions"):
                start = match.end()
            break
        if word in get_word_set("lead_in", "verbs") and (has_medium or not index):
            start, after_verb = match.end(), True
        elif word in get_word_set("lead_in", "media"):
            has_medium = True
        elif word not in get_word_set("lead_in", "fillers"):
            break
    return claim[start:].lstrip(" :,'’") if start else claim
