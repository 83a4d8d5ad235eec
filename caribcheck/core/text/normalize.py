"""Text normalization for storage and for comparison."""

import re
import unicodedata

import ftfy

_COMBINING_MARKS = re.compile("[\u0300-\u036f]")


def clean_text(text: str) -> str:
    """Returns `text` on one line, with HTML entities decoded and mojibake repaired."""
    return " ".join(ftfy.fix_text(text, unescape_html=True, uncurl_quotes=False).split())


def fold_text(text: str) -> str:
    """Case-folds `text`, strips accents and straightens apostrophes, so that spelling variants compare equal."""
    return _COMBINING_MARKS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")
