"""Selects the part of a message that the pair model reads with a fact-checked claim."""

from collections.abc import Sequence

# About 110 tokens.
MAX_SPAN_WORDS = 72


def select_span(sentences: Sequence[str], scores: Sequence[float], max_words: int = MAX_SPAN_WORDS) -> str:
    """Returns whole sentences in their order, with at most `max_words` words unless the best sentence has more.

    `scores` are the sentences' similarities to the claim. A rebuttal is seldom similar to its claim, so the neighbours
    of the best sentence and the ends of the message precede all but the three best sentences.
    """
    ranking = sorted(range(len(sentences)), key=lambda index: -scores[index])
    best_index = ranking[0]
    priorities = [*ranking[1:2], best_index + 1, best_index - 1, *ranking[2:3], len(sentences) - 1, 0, *ranking[3:]]
    indices, word_count = [best_index], len(sentences[best_index].split())
    for index in dict.fromkeys(index for index in priorities if 0 <= index < len(sentences) and index != best_index):
        if word_count + (length := len(sentences[index].split())) <= max_words:
            indices.append(index)
            word_count += length
    return join_sentences([sentences[index] for index in sorted(indices)])


def join_sentences(sentences: Sequence[str]) -> str:
    """Adds a full stop to each sentence that a line break or an emoji ended, except the last."""
    return " ".join([*(f"{text}." if text[-1].isalnum() else text for text in sentences[:-1]), *sentences[-1:]])
