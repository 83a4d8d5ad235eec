"""The (claim, post) training pairs of the relevance and stance models for unseen rumours."""

import io
import random
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.text.data_files import load_yaml
from caribcheck.crawlers.datasets.resources import fetch_resource_file, read_resource_table
from caribcheck.rumours.labels import ABOUT, BELIEVE, DENY, QUESTION, STANCES, UNRELATED

COLUMNS = ["source", "rumour", "claim", "text", "stance"]
_POSTS_PATH = Path(__file__).with_name("rumour_posts.yaml")
_TEMPLATES_PER_STANCE, _PAIRS_PER_SET = 2, 500
# Only short claims get many negatives, because users state a rumour in few words.
_MAX_SHORT_CLAIMS, _MAX_CLAIM_WORDS, _NEGATIVES_PER_SHORT_CLAIM = 250, 12, 10


def build_training_pairs() -> pd.DataFrame:
    """Returns all training pairs except those of Qazvinian et al. 2011."""
    frames = [read_written_posts(), generate_templated_posts(), read_debunks(), read_snopes_pairs()]
    return pd.concat(frames, ignore_index=True)


def read_written_posts(path: Path = _POSTS_PATH) -> pd.DataFrame:
    """Returns each model-written post paired with its rumour's claim in each language."""
    rows = [
        ("written", rumour["claim"]["en"], claim, post, stance)
        for rumour in load_yaml(path)
        for claim in rumour["claim"].values()
        for stance in (*STANCES, UNRELATED)
        for post in rumour[stance]
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def generate_templated_posts() -> pd.DataFrame:
    """Returns posts generated from the templates of each stance, for every rumour and for its negation."""
    templates, rng = load_yaml(Path(__file__).with_name("rumour_frames.yaml")), random.Random(0)
    rows = []
    for rumour in load_yaml(_POSTS_PATH):
        for polarity, other_polarity in (("claim", "opposite"), ("opposite", "claim")):
            for language, claim in rumour[polarity].items():
                posts = list(_iter_templated_posts(templates[language], claim, rumour[other_polarity][language], rng))
                candidates = [template for template in chain(*templates[language].values()) if "{c" in template]
                for other_claim in rumour["others"][language]:
                    template = rng.choice(candidates)
                    posts += [(other_claim, UNRELATED), (_fill_template(template, other_claim, ""), UNRELATED)]
                for post, stance in posts:
                    query = claim if rng.random() < 0.6 else rng.choice(list(rumour[polarity].values()))
                    rows.append(("framed", rumour["claim"]["en"], query, post, stance))
    return pd.DataFrame(rows, columns=COLUMNS)


def read_debunks() -> pd.DataFrame:
    """Returns AFP's French headlines, each paired with the false claim that it denies."""
    headers = {"claim": "claimReview_claimReviewed", "text": "extra_title", "rating": "rating_alternateName"}
    rows = read_resource_table("afp_factuel", "output_dev_afpfactuel.csv", **headers)
    rows = rows[rows["rating"].map(get_verdict).eq("false") & rows["claim"].ne(rows["text"])]
    return _add_hard_negatives("afp_factuel", rows.assign(stance=DENY))


def read_snopes_pairs() -> pd.DataFrame:
    """Returns pairs from the CheckThat! 2020 training data: Snopes titles that are questions, and checked tweets."""
    with zipfile.ZipFile(fetch_resource_file("checkthat2020_task2", "v3.zip")) as archive:

        def read_tsv(file_name: str, **options: Any) -> pd.DataFrame:
            return pd.read_csv(io.BytesIO(archive.read(f"v3.0/{file_name}")), sep="\t", index_col=0, **options)

        claims, tweets = read_tsv("verified_claims.docs.tsv"), read_tsv("train/tweets.queries.tsv")
        links = read_tsv("train/tweet-vclaim-pairs.qrels", header=None)[2]
    titles = claims[claims["title"].str.endswith("?")].rename(columns={"vclaim": "claim", "title": "text"})
    # Each tweet ends in a dash, its author and its date.
    texts = tweets["tweet_content"][links.index].str.rpartition("—")[0]
    posts = pd.DataFrame({"claim": claims["vclaim"][links].to_numpy(), "text": texts.to_numpy(), "stance": ABOUT})
    title_pairs = _add_hard_negatives("titles", titles.assign(stance=QUESTION))
    return pd.concat([title_pairs, _add_hard_negatives("tweets", posts)])


def _add_hard_negatives(source: str, pairs: pd.DataFrame) -> pd.DataFrame:
    """Returns a sample of `pairs` with one hard negative each, and short claims with several hard negatives each."""
    pairs = pairs[(pairs["claim"].str.count(" ") > 1) & (pairs["text"].str.count(" ") > 1)]
    pairs = pairs.drop_duplicates("claim").drop_duplicates("text").reset_index(drop=True)
    sample = pairs.sample(_PAIRS_PER_SET, random_state=0)
    short_claims = pairs[pairs["claim"].str.count(" ") < _MAX_CLAIM_WORDS]
    short_claims = short_claims.sample(min(_MAX_SHORT_CLAIMS, len(short_claims)), random_state=0)
    sample_pairs = pd.concat([sample, _mine_hard_negatives(sample, pairs, 1)]).assign(source=source)
    short_claim_negatives = _mine_hard_negatives(short_claims, pairs, _NEGATIVES_PER_SHORT_CLAIM)
    rows = pd.concat([sample_pairs, short_claim_negatives.assign(source="crowd")])
    return rows.assign(rumour=rows["claim"])[COLUMNS]


def _mine_hard_negatives(sample: pd.DataFrame, pairs: pd.DataFrame, negative_count: int) -> pd.DataFrame:
    """Pairs each sampled claim with the most similar posts of other claims, excluding near-duplicate claims."""
    tf_idf = TfidfVectorizer(sublinear_tf=True).fit(pairs["claim"])
    claims = tf_idf.transform(sample["claim"])
    similarity = (claims @ tf_idf.transform(pairs["text"]).T).toarray()
    similarity[(claims @ tf_idf.transform(pairs["claim"]).T).toarray() > 0.4] = 0
    nearest_texts = pairs["text"].to_numpy()[(-similarity).argsort(axis=1, kind="stable")[:, :negative_count]]
    return sample.assign(text=nearest_texts.tolist(), stance=UNRELATED).explode("text")


def _iter_templated_posts(
    templates: dict[str, list[str]], claim: str, negation: str, rng: random.Random
) -> Iterator[tuple[str, str]]:
    yield from ((claim, BELIEVE), (negation, DENY))
    for stance, group in templates.items():
        for template in rng.sample(group, min(_TEMPLATES_PER_STANCE, len(group))):
            yield _fill_template(template, claim, negation), stance


def _fill_template(template: str, claim: str, negation: str) -> str:
    if not template.startswith("{") and ". {" not in template:
        claim, negation = (text[:1].lower() + text[1:] for text in (claim, negation))
    return template.format(claim=claim, opposite=negation)
