"""Classifies URLs by their path, for listings that mix articles with other pages."""

import re

_NON_ARTICLE_PATH = re.compile(
    r"/(tags?|categor\w+|authors?|search)/[^/]*/?$|/page/\d+/?$|/wp-\w+/|[?&]page=|\.(jpe?g|png|gif|pdf|mp[34])$", re.I
)
_ARTICLE_PATH = re.compile(r"[^\W_](-[^\W_]+){3}|\d{4}")


def has_article_path(url: str) -> bool:
    path = "/" + url.partition("://")[2].partition("/")[2]
    return bool(_ARTICLE_PATH.search(path)) and not _NON_ARTICLE_PATH.search(path)
