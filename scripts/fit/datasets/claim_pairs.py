"""Samples (claim, message) pairs: real pairs, mined hard negatives, minimal edits of them, and model-written pairs."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from caribcheck.checking.message import extract_sentences
from caribcheck.checking.pair_model import ASSERTS, OTHER, REJECTS
from caribcheck.checking.spans import select_span
from caribcheck.crawlers.datasets.parallel_corpora import read_flores
from scripts.fit.datasets.posts import DEBUNK, DEV, POST, RESTATEMENT, load_post_data
from scripts.fit.datasets.written_pairs import Line, Pair, add_frame, sample_written_pair

_CONTENT_WORD = re.compile(r"\b[^\W\d_]{4,}\b")
_NUMBER = re.compile(r"\b\d+\b")
# "No, X does not Y": without its first word, such a headline is the opposite of its claim.
_CORRECTION_PREFIX = re.compile(r"^(?:No|Non), ")
_PREPOSITION = re.compile(
    "in|on|at|for|after|before|during|within|with|from|to|by|every"
    "|en|con|para|tras|desde|cada|dans|pour|avec|après|à|nan|pou|em"
)
_QUESTIONS = {"en": "Do {}?", "es": "¿{}?", "fr": "Est-ce que {} ?", "ht": "Èske {}?", "nl": "Klopt het dat {}?"}
_AUXILIARY, _THIRD_PERSON = re.compile(r" (is|are|was|were|will|can|has|have)\b"), re.compile(r" ([a-z]{2,}[^s\W])s\b")
_PARTIAL_ASSERT_RATE, _MAX_FILLER_WORDS = 0.7, 13
# Below this TF-IDF cosine, a post's claim is usually in its image. Above the other, two claims may be the same.
_MIN_POST_COSINE, _MAX_NEGATIVE_COSINE = 0.13, 0.42
_NEGATIVE_COUNT, _MAX_COPY_WORDS = 3, 21
# A word in more than this share of a language's claims is a function word, and is not replaced.
_MAX_WORD_SHARE = 0.015


class PairSampler:
    """Draws pairs from one split. A post is cut to a span of at most `max_words` words."""

    def __init__(self, split: str, max_words: int, seed: int) -> None:
        self._split, self._max_words, self._generator = split, max_words, random.Random(seed)
        messages, claims = (table[table["split"] == split] for table in load_post_data())
        self._claims = claims
        self._vectorizer = TfidfVectorizer(
            analyzer="char_wb", ngram_range=(4, 4), strip_accents="unicode", sublinear_tf=True, dtype=np.float32
        )
        self._claim_matrix = self._vectorizer.fit_transform(claims.index)
        self._encode_sentences = cache(lambda sentences: self._vectorizer.transform(sentences))
        self._rows = {kind: self._add_negatives(rows) for kind, rows in messages.groupby("kind")}
        self._queues: dict[str, list] = defaultdict(list)
        self._words = {language: _group_words(rows.index.tolist()) for language, rows in claims.groupby("language")}
        self.samplers: dict[str, Callable[[], Pair | None]] = {
            "post": self._sample_post,
            "post, other claim": self._sample_post_negative,
            "post, edited claim": lambda: self._edit_claim(self._sample_post(max_words // 3)),
            "framed post": lambda: self._add_frame(self._sample_post(max_words // 4)),
            "debunk": lambda: self._sample_headline(DEBUNK, REJECTS),
            "debunk, other claim": self._sample_debunk_negative,
            "correction": self._sample_correction,
            "restatement": lambda: self._sample_headline(RESTATEMENT, ASSERTS),
            "framed claim": lambda: self._add_frame(self._sample_copy()),
            "edited claim": lambda: self._edit_claim(self._sample_copy()),
            "translation": lambda: self._add_frame(self._sample_translation(), 0.3),
            "edited translation": lambda: self._edit_claim(self._sample_translation()),
            "shortened claim": self._sample_shortened_claim,
            "partial claim": self._sample_partial_claim,
            "question": self._sample_question,
            "among sentences": self._sample_among_sentences,
            "written": lambda: sample_written_pair(split, self._generator),
        }

    def sample_pairs(self, counts: dict[str, int]) -> list[Pair]:
        pairs: list[Pair] = []
        for name, count in counts.items():
            draws = (pair for pair in (self.samplers[name]() for _ in range(20 * count)) if pair)
            pairs += [
                pair if name == "written" else pair._replace(kind=name)
                for _, pair in zip(range(count), draws, strict=False)
            ]
        self._generator.shuffle(pairs)
        return pairs

    def _add_negatives(self, messages: pd.DataFrame) -> list:
        """Adds each message's sentences, its cosine to its claim, and the nearest claims that differ from that."""
        sentences = [tuple(dict.fromkeys(extract_sentences(text, allow_empty=False))) for text in messages["message"]]
        matrix = self._vectorizer.transform(map(" ".join, sentences))
        claim_indices = self._claims.index.get_indexer(messages["claim"])
        cosines, negatives = [], []
        for start in range(0, len(messages), 512):
            indices = claim_indices[start : start + 512]
            scores = (matrix[start : start + 512] @ self._claim_matrix.T).toarray()
            cosines += scores[np.arange(len(indices)), indices].tolist()
            scores[(self._claim_matrix[indices] @ self._claim_matrix.T).toarray() > _MAX_NEGATIVE_COSINE] = -1
            negatives += np.argpartition(-scores, _NEGATIVE_COUNT, axis=1)[:, :_NEGATIVE_COUNT].tolist()
        return [
            row
            for row in messages.assign(sentences=sentences, cosine=cosines, negatives=negatives).itertuples()
            if row.sentences
        ]

    def _draw_row(self, kind: str, queue_name: str) -> Any:
        """Draws without replacement, so that a small sample repeats no row."""
        if not (queue := self._queues[queue_name]):
            queue += self._generator.sample(self._rows[kind], len(self._rows[kind]))
        return queue.pop()

    def _cut_post(self, row: Any, claim_index: int, max_words: int) -> Line:
        scores = (self._encode_sentences(row.sentences) @ self._claim_matrix[claim_index].T).toarray()[:, 0]
        return Line(row.language, select_span(row.sentences, scores.tolist(), max_words))

    def _get_claim(self, index: int) -> Line:
        return Line(self._claims["language"].iloc[index], self._claims.index[index])

    def _sample_post(self, max_words: int | None = None) -> Pair | None:
        row = self._draw_row(POST, f"post {max_words}")
        if row.cosine < _MIN_POST_COSINE * (2.5 if max_words else 1):
            return None
        message = self._cut_post(row, self._claims.index.get_loc(row.claim), max_words or self._max_words)
        return Pair(Line(row.language, row.claim), message, ASSERTS, "")

    def _sample_post_negative(self) -> Pair:
        row = self._draw_row(POST, "post negative")
        index = self._generator.choice(row.negatives)
        return Pair(self._get_claim(index), self._cut_post(row, index, self._max_words), OTHER, "")

    def _sample_headline(self, kind: str, label: int) -> Pair | None:
        row = self._draw_row(kind, kind)
        # Many of PolitiFact's headlines only quote the claim, whatever its rating, and they outnumber the others.
        is_skipped = (
            kind == DEBUNK
            and row.language == "en"
            and self._generator.random() < (0.75 if row.source == "PolitiFact" else 0.45)
        )
        # A headline that only asks does not reject its claim.
        is_skipped = is_skipped or (kind == DEBUNK and row.message.endswith("?"))
        if is_skipped or row.cosine < _MIN_POST_COSINE * (1 if kind == DEBUNK else 3):
            return None
        return Pair(Line(row.language, row.claim), Line(row.language, row.message), label, "")

    def _sample_debunk_negative(self) -> Pair:
        row = self._draw_row(DEBUNK, "debunk negative")
        return Pair(self._get_claim(self._generator.choice(row.negatives)), Line(row.language, row.message), OTHER, "")

    def _sample_correction(self) -> Pair | None:
        """Returns a pair whose checked claim is negative, so that a negation alone does not predict the label."""
        row = self._draw_row(DEBUNK, "correction")
        if not _CORRECTION_PREFIX.match(row.message) or row.cosine < 3 * _MIN_POST_COSINE:
            return None
        correction = Line(row.language, _CORRECTION_PREFIX.sub("", row.message))
        if self._generator.random() < 0.5:
            return Pair(correction, Line(row.language, row.claim), REJECTS, "")
        return self._add_frame(Pair(correction, correction, ASSERTS, "", ""))

    def _sample_copy(self) -> Pair | None:
        claim = self._get_claim(self._generator.randrange(len(self._claims)))
        is_skipped = len(claim.text.split()) > _MAX_COPY_WORDS or (
            claim.language == "en" and self._generator.random() < 0.8
        )
        return None if is_skipped else Pair(claim, claim, ASSERTS, "", "")

    def _sample_shortened_claim(self) -> Pair | None:
        """Returns a claim with its first or last few words, which name its subject but do not assert it."""
        if not (pair := self._sample_copy()) or len(words := pair.claim.text.split()) < 7:
            return None
        word_count = self._generator.randint(2, len(words) // 3)
        text = " ".join(self._generator.choice([words[:word_count], words[-word_count:]]))
        return Pair(pair.claim, pair.message._replace(text=text), OTHER, "")

    def _sample_statement(self) -> Pair | None:
        """Returns a real or model-written claim as both texts."""
        if self._generator.random() < 0.5:
            return self._sample_copy()
        pair = sample_written_pair(self._split, self._generator)
        return Pair(pair.claim, pair.claim, ASSERTS, "", "")

    def _sample_partial_claim(self) -> Pair | None:
        """Omits a final phrase of the message, and sometimes a word of the claim.

        That may or may not change the claim, so the label is drawn at random, and the model learns to be unsure.
        """
        if not (pair := self._sample_statement()):
            return None
        words = pair.claim.text.split()
        ends = [
            index for index in range(max(3, len(words) // 2), len(words) - 1) if _PREPOSITION.fullmatch(words[index])
        ]
        if not ends:
            return None
        message = pair.message._replace(text=" ".join(words[: (end := self._generator.choice(ends))]))
        if self._generator.random() < 0.3 and end > 3:
            del words[self._generator.randrange(end - 1)]
        label = ASSERTS if self._generator.random() < _PARTIAL_ASSERT_RATE else OTHER
        return Pair(pair.claim._replace(text=" ".join(words)), message, label, "")

    def _sample_question(self) -> Pair | None:
        """Returns the claim as a yes/no question, which in English is only roughly grammatical."""
        if not (pair := self._sample_statement()) or not (template := _QUESTIONS.get(pair.claim.language)):
            return None
        text = pair.claim.text.rstrip(".")
        text = text[0].lower() + text[1:]
        if pair.claim.language == "en" and (match := _AUXILIARY.search(text) or _THIRD_PERSON.search(text)):
            verb, stem = (match[1], "") if match.re is _AUXILIARY else ("does", f" {match[1]}")
            text, template = text[: match.start()] + stem + text[match.end() :], f"{verb.title()} {{}}?"
        return pair._replace(message=pair.message._replace(text=template.format(text)))

    def _sample_among_sentences(self) -> Pair | None:
        """Puts a message among unrelated real sentences, which must not change its label."""
        if self._generator.random() < 0.35:
            pair: Pair | None = sample_written_pair(self._split, self._generator)
        elif (pair := self._sample_statement()) and self._generator.random() < 0.6:
            pair = add_frame(pair, self._split, self._generator, rejection_rate=0.7)
        if not pair:
            return None
        options = self._filler_sentences.get(pair.message.language) or self._filler_sentences["en"]
        sentences = self._generator.sample(options, self._generator.choice([1, 1, 2, 3]))
        sentences.insert(self._generator.choice([0, 0, 1, len(sentences)]), pair.message.text)
        return pair._replace(
            message=pair.message._replace(text="\n".join(text[0].upper() + text[1:] for text in sentences))
        )

    @cached_property
    def _filler_sentences(self) -> dict[str, list[str]]:
        """Short sentences of real posts, and other claims, by language."""
        lines = [Line(row.language, text) for row in self._rows[POST] for text in row.sentences[:6]]
        lines += [self._get_claim(index) for index in range(len(self._claims)) if index % 3 == 0]
        lines += [sample_written_pair(self._split, self._generator).claim for _ in range(1500)]
        sentences = defaultdict(list)
        for language, text in lines:
            if len(text.split()) <= _MAX_FILLER_WORDS:
                sentences[language].append(text)
        return {language: texts for language, texts in sentences.items() if len(texts) > 20}

    def _sample_translation(self) -> Pair | None:
        claim_language = self._generator.choice(["en", "en", "es", "fr"])
        language = self._generator.choice(["en", "en", "es", "es", "fr", "fr", "nl", "ht", "pap"])
        index = self._generator.randrange(len(_read_flores("en")))
        is_skipped = language == claim_language or (index // 50 % 5 == 0) != (self._split == DEV)
        if is_skipped or len(_read_flores("en")[index].split()) > _MAX_COPY_WORDS:
            return None
        claim, message = (Line(code, _read_flores(code)[index]) for code in (claim_language, language))
        return Pair(claim, message, ASSERTS, "", "")

    def _add_frame(self, pair: Pair | None, rate: float = 1.0) -> Pair | None:
        return add_frame(pair, self._split, self._generator) if pair and self._generator.random() < rate else pair

    def _edit_claim(self, pair: Pair | None) -> Pair | None:
        """Replaces one word or number of the claim that the message also has."""
        if not pair:
            return None
        text, message_text, groups = pair.claim.text, pair.message.text.casefold(), self._words[pair.claim.language]
        matches = [
            match for match in _CONTENT_WORD.finditer(text) if match[0] in groups.get(_get_word_class(match[0]), ())
        ]
        is_translation = pair.claim.language != pair.message.language
        matches = [
            match
            for match in (*matches, *_NUMBER.finditer(text))
            if is_translation or match[0].casefold() in message_text
        ]
        if not matches:
            return None
        match = self._generator.choice(matches)
        if match[0].isdigit():
            replacement = str(int(match[0]) + self._generator.randint(1, 9))
        else:
            replacement = self._generator.choice(groups[_get_word_class(match[0])])
        if replacement.casefold()[:4] in message_text:
            return None
        claim = pair.claim._replace(text=text[: match.start()] + replacement + text[match.end() :])
        edited_pair = Pair(claim, pair.message, OTHER, "", replacement)
        return self._add_frame(edited_pair, 0.3)


@cache
def _read_flores(language: str) -> list[str]:
    return read_flores(language, "dev")


def _get_word_class(word: str) -> tuple[bool, str]:
    """Returns a rough part of speech: whether the word is capitalized, and otherwise its ending."""
    return word[0].isupper(), "" if word[0].isupper() else word[-2:]


def _group_words(claims: list[str]) -> dict[tuple[bool, str], list[str]]:
    counts = Counter(word for claim in claims for word in set(_CONTENT_WORD.findall(claim)))
    groups = defaultdict(list)
    for word, count in sorted(counts.items()):
        if count + counts.get(word.lower(), 0) * word[0].isupper() <= _MAX_WORD_SHARE * len(claims):
            groups[_get_word_class(word)].append(word)
    return groups
