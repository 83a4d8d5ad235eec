"""Public data sets of full articles. An article's text is its title, a newline and its body."""

import pandas as pd

from caribcheck.core.text.normalize import clean_text
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.crawlers.datasets.resources import read_resource_table
from caribcheck.training.examples import Examples


def read_articles(name: str, file_name: str, **headers: str) -> pd.DataFrame:
    """Returns `title`, `body`, the columns in `headers`, and a `key` that is equal for duplicate bodies."""
    rows = read_resource_table(name, file_name, body="text", title="title", **headers).map(clean_text)
    return rows.assign(key=rows["body"].map(normalize_phrase))


def to_examples(rows: pd.DataFrame, classes: tuple[str, ...]) -> Examples:
    return Examples.from_rows(rows.assign(text=rows["title"] + "\n" + rows["body"]), classes)
