"""Batches sequences of equal length. Without padding, a sequence's result does not depend on its batch."""

from collections import defaultdict
from collections.abc import Iterable


def batch_by_length(lengths: Iterable[int], max_tokens: int) -> list[list[int]]:
    """Returns batches of indices into `lengths`. A batch has at most `max_tokens` tokens, or a single sequence."""
    indices_by_length = defaultdict(list)
    for index, length in enumerate(lengths):
        indices_by_length[length].append(index)
    batches = []
    for length, indices in indices_by_length.items():
        batch_size = max(max_tokens // length, 1)
        batches += [indices[start : start + batch_size] for start in range(0, len(indices), batch_size)]
    return batches
