"""Public data sets of posts with human stance labels for a rumour. User names are omitted."""

import json
import re
import zlib

import pandas as pd

from caribcheck.core.records.schema import SPLITS
from caribcheck.crawlers.datasets.resources import fetch_resource_file
from caribcheck.crawlers.datasets.resources.tarballs import read_tarball_files
from caribcheck.rumours.labels import BELIEVE, DENY, NEUTRAL, QUESTION, UNRELATED
from caribcheck.rumours.posts.duplicates import get_duplicate_key

# The paper's Table 1 phrases each as a question. These are statements, as a user would enter them.
CLAIMS = {
    "airfrance": "Photos were taken inside the Air France plane as it crashed",
    "michelle": "Michelle Obama has hired a large staff",
    "palin": "Sarah Palin is getting divorced",
}
_STANCE_BY_CODE = {"0": UNRELATED, "11": BELIEVE, "12": DENY, "13": QUESTION, "14": NEUTRAL}
_ENCODINGS = {"airfrance": "utf-8", "michelle": "cp1252", "palin": "cp1252"}
_STANCE_BY_TAG = {"support": BELIEVE, "deny": DENY, "query": QUESTION, "comment": NEUTRAL}
_TWEET = re.compile(r"data/(?:train|dev|test)/(?:[\w-]+/)?\d+/(?:source-tweet|replies)/\d+\.json$")
_TWEETS_SHA256 = "a2cd769197c863561b1776937252d99e3682c4ddc310504ff2e15c3363609ea7"


def load_qazvinian() -> pd.DataFrame:
    """Returns the posts, split 80/10/10. A tweet and its retweets have the same `copies` key and the same split."""
    rows = []
    for rumour, claim in CLAIMS.items():
        content = fetch_resource_file("qazvinian2011", f"{rumour}.txt").read_bytes()
        for line in content.decode(_ENCODINGS[rumour], "replace").strip().split("\r\n"):
            timestamp, _, text, code = line.split("\t")
            rows.append((rumour, claim, text, timestamp, _STANCE_BY_CODE[code.strip()]))
    posts = pd.DataFrame(rows, columns=["rumour", "claim", "text", "published", "stance"])
    posts["published"] = pd.to_datetime(posts["published"], utc=True)
    posts["copies"] = posts["text"].map(get_duplicate_key)
    return posts.assign(split=split_by_duplicates(posts["copies"]))


def split_by_duplicates(duplicate_keys: pd.Series) -> pd.Series:
    """Returns each post's split: duplicate groups are ordered by hash, and cut at 80% and 90% of the posts."""
    sizes = duplicate_keys.value_counts().sort_index(key=lambda keys: keys.map(lambda key: zlib.crc32(key.encode())))
    cumulative_fraction = sizes.cumsum() / len(duplicate_keys)
    return duplicate_keys.map(pd.cut(cumulative_fraction, [0, 0.8, 0.9, 1], labels=list(SPLITS)).astype(str))


def load_rumoureval() -> pd.DataFrame:
    """Returns subtask A with its official splits. `claim` is the thread's first tweet; `parent` the one replied to."""
    files = read_tarball_files("rumoureval2017", "threads.tar.gz", _TWEET, _TWEETS_SHA256)
    tweets = {}
    for path, content in files.items():
        _, _, event, *_ = path_parts = path.removesuffix(".json").split("/")
        tweets[path_parts[-1]] = json.loads(content) | {"event": event, "thread": path_parts[-3]}
    rows = []
    for directory, split in zip(("train", "dev", "test"), SPLITS, strict=True):
        labels_path = fetch_resource_file("rumoureval2017", f"{directory}-annotations/subtaskA.json")
        for tweet_id, tag in sorted(json.loads(labels_path.read_bytes()).items()):
            tweet = tweets[tweet_id]
            source = tweets[tweet["thread"]]
            parent = tweets.get(str(tweet["in_reply_to_status_id"]), source)
            depth = 0 if tweet is source else 1 if parent is source else 2
            stance = _STANCE_BY_TAG[tag]
            rows.append((tweet["event"], source["text"], parent["text"], depth, tweet["text"], stance, split))
    return pd.DataFrame(rows, columns=["rumour", "claim", "parent", "depth", "text", "stance", "split"])
