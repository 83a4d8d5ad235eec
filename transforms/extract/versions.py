"""Orders the captures of a story, and decides whether a later one is a version of it or another page."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.transforms.extract.captures import BodyReader, CaptureSummary, Version
from caribcheck.transforms.extract.similarity import compute_containment, extract_keywords, extract_shingles

# The length up to which a body can be a notice instead of an article.
MAX_NOTICE_LENGTH = 2000
_TITLE_SEPARATOR = re.compile(r" [-–—|›»·•] ")
_OPENING_LENGTH = 80
# A body up to this length is a sentence or two, as in a placeholder or the first line of a developing story.
_MAX_STUB_LENGTH = 300


def sort_versions(versions: Iterable[Version]) -> list[Version]:
    """Sorts `versions` oldest first: live crawls by archive order, and imports and mementos among them by time."""
    times: dict[int, float] = {}
    latest_time = latest_live_time = 0.0
    ordered_versions = sorted(versions, key=lambda version: version.position)
    for position, capture, summary in ordered_versions:
        time = latest_time if summary.captured_at is None else summary.captured_at
        if capture.crawled_by and not capture.response.memento_time:
            # In archive format 1, file names come from the crawler's clock, so they are no sequence.
            time = max(time, latest_live_time) if capture.is_sequenced else time
            latest_live_time = max(time, latest_live_time)
        times[position], latest_time = time, max(time, latest_time)
    return sorted(ordered_versions, key=lambda version: times[version.position])


def select_version(versions: Sequence[Version], read_body: BodyReader) -> tuple[Version, list[Version]]:
    """Returns the latest version of the story at one address, and the captures that are other pages."""
    current, *later_versions = sort_versions(versions)
    story_versions, unrelated_versions = [current], []
    for version in later_versions:
        if is_same_story(current, version, read_body):
            story_versions.append(version)
            # If a redesign drops the markup of a fact-check, its headline must not become a news item.
            if version.summary.has_checks or not current.summary.has_checks:
                current = version
        elif _is_better_article(version.summary, current.summary):
            # The placeholder must not join this address with the others that served it.
            unrelated_versions += story_versions
            current, story_versions = version, [version]
        else:
            unrelated_versions.append(version)
    return current, unrelated_versions


def find_last_change(versions: Sequence[Version], current: Version) -> Version:
    """Returns the capture since which the content of `current` has been at its address."""

    def get_content(version: Version) -> tuple[str, str]:
        return version.summary.story_key, version.summary.body_digest

    history = sort_versions(versions)
    earlier_versions = reversed(history[: history.index(current) + 1])
    return list(takewhile(lambda version: get_content(version) == get_content(current), earlier_versions))[-1]


def is_same_story(old: Version, new: Version, read_body: BodyReader) -> bool:
    """Returns whether `new` is an edit, a correction or a retraction of `old`."""
    before, after = old.summary, new.summary
    is_same_title = normalize_phrase(before.title) == normalize_phrase(after.title)
    if after.claim_fragment or (is_same_title and before.body_digest == after.body_digest):
        return True
    is_same_date = after.has_declared_date and before.has_declared_date and before.published_at == after.published_at
    # A correction can reword the claim, the headline and the body at once.
    is_same_check = after.claims_key and (after.claims_key == before.claims_key or (is_same_date and before.has_checks))
    if after.has_checks and (is_same_title or after.matches_url or is_same_check):
        return True
    old_body, new_body = read_body(old), read_body(new)
    retention = compute_containment(extract_shingles(old_body), extract_shingles(new_body))
    if after.is_gated and not before.is_gated and retention < 0.9:
        return False
    is_shortened = after.body_length < 0.8 * before.body_length
    # A paywall shows the opening of the story.
    is_teaser = retention < 0.5 and normalize_phrase(old_body[:_OPENING_LENGTH]) in normalize_phrase(new_body)
    topic_words = _extract_topic_words(before.title)
    topic_coverage = compute_containment(topic_words, extract_keywords(new_body))
    old_words, new_words = extract_keywords(old_body), extract_keywords(new_body)
    shared_fraction = min(compute_containment(old_words, new_words), compute_containment(new_words, old_words))
    is_on_topic = not (is_teaser and is_shortened) and max(retention, topic_coverage, shared_fraction) >= 0.3
    if is_same_title:
        return is_on_topic or after.body_length > 1.5 * before.body_length
    if has_similar_title(before.title, after.title):
        # A paywall and a retraction can both add words to the headline. A retraction keeps the article's date.
        is_extended = normalize_phrase(before.title) in normalize_phrase(after.title)
        return is_on_topic or not (is_extended and (is_teaser or after.has_declared_date < before.has_declared_date))
    # A new headline. A home page can also contain the whole story, among others.
    if retention >= 0.7 and (is_same_date or after.body_length <= 3 * before.body_length):
        return True
    if is_teaser and is_shortened:
        return False
    if is_same_date:
        return topic_coverage >= 0.5 or shared_fraction >= 0.3
    # A retraction describes the story, whereas a listing or a login page repeats its headline.
    is_quoted = normalize_phrase(before.title) in normalize_phrase(new_body)
    is_notice = after.has_article_markup and after.body_length < MAX_NOTICE_LENGTH
    return shared_fraction >= 0.5 or (topic_coverage >= 0.5 and is_notice and not is_quoted)


def has_similar_title(old_title: str, new_title: str) -> bool:
    old_words = _extract_topic_words(old_title)
    shared_count = len(old_words & extract_keywords(new_title))
    return bool(old_words) and shared_count >= max(min(2, len(old_words)), len(old_words) / 2)


def _extract_topic_words(title: str) -> set[str]:
    """Omits a site name, which every page of the site has."""
    return extract_keywords(max(_TITLE_SEPARATOR.split(title), key=len))


def _is_better_article(new: CaptureSummary, old: CaptureSummary) -> bool:
    """Returns whether `old` was an undetected placeholder, and `new` is the story that belongs at the address."""
    if old.matches_url or old.has_checks:
        return False
    new_score, old_score = (summary.has_declared_date + summary.has_article_markup for summary in (new, old))
    has_more_markup = not old.has_declared_date and new_score > old_score and new.body_length > old.body_length
    is_expanded = old.body_length <= min(_MAX_STUB_LENGTH, new.body_length / 3) and new_score >= max(old_score, 1)
    return new.matches_url or has_more_markup or (is_expanded and not new.is_gated)
