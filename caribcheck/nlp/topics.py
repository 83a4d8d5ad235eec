"""Keyword-based topic tagging of claims."""

from functools import cache
from pathlib import Path

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.phrase_matcher import PhraseMatcher, flatten_groups, split_words


@cache
def _get_keyword_matcher() -> PhraseMatcher[tuple[str, ...]]:
    table = load_yaml(Path(__file__).with_name("topics.yaml"))
    entries: list[tuple[str, tuple[str, ...]]] = [(phrase, ()) for phrase in table["unrelated"]]
    for topic, keywords in table["keywords"].items():
        topics = (topic, table["implies"].get(topic, topic))
        entries += [(keyword, topics) for keyword in flatten_groups(keywords)]
    return PhraseMatcher(entries)


def find_topics(text: str) -> list[str]:
    """Returns the sorted topics whose keywords occur in `text`."""
    return sorted({topic for topics in _get_keyword_matcher().find_values(split_words(text)) for topic in topics})
